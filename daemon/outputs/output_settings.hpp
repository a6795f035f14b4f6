// An output as data.
#pragma once

#include "daemon/outputs/signals.hpp"
#include "daemon/outputs/template.hpp"
#include "lib/verbs/limits.hpp"
#include "proto/endpoint.hpp"

namespace tactus {

enum class Protocol : std::uint8_t { osc, os2l, artnet, midi, link };

/// One OSC message and when to send it.
struct Mapping {
  /// The first eight are the event types. A ramp is sent over and over, and the rest when they happen.
  enum class On : std::uint8_t {
    beat,
    bar,
    division,
    cue,
    state,
    jump,
    end,
    media,
    phrase,
    resync,
    bpm,
    onset,
    music,
    ramp
  };

  On on = On::beat;
  Value ramp = Value::beat_phase;          ///< What a ramp follows.
  MusicSignal signal = MusicSignal::song;  ///< Which one `music` stands for.
  std::string name;                        ///< Only this division, cue, state or medium; empty for each.
  int phrase_beats = 16;
  double rate = 30;  ///< Of a ramp, a second.
  Template address;
  std::vector<Field> arguments;
  std::optional<std::vector<Field>> release;  ///< Sent to the same address after `held_for`.
  Duration held_for = std::chrono::milliseconds{50};
  friend bool operator==(const Mapping&, const Mapping&) = default;
};

struct OutputSettings {
  static constexpr Duration longest_latency = limits::longest_latency;

  proto::Endpoint to;
  Signals signals;     ///< The standard messages that an OSC output sends, beside its mappings.
  Duration latency{};  ///< Positive sends earlier.
  Duration trim{};     ///< The operator's, on top of that.
  bool muted = false;
  std::string name;
  Protocol protocol = Protocol::osc;
  std::string midi_port;  ///< Part of a name; empty for a port of our own.
  double fps = 30;        ///< Of Art-Net timecode.
  std::vector<Mapping> mappings;

  Duration total_latency() const { return std::clamp(latency + trim, -longest_latency, longest_latency); }
  bool same_tool(const OutputSettings& other) const {
    return protocol == other.protocol && to == other.to && midi_port == other.midi_port;
  }
  bool same_port(const OutputSettings& other) const { return name == other.name && same_tool(other); }
  bool same_messages(const OutputSettings& other) const {
    return same_port(other) && signals == other.signals && fps == other.fps && mappings == other.mappings;
  }
};

}  // namespace tactus
