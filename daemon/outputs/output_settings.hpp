// An output as data.
#pragma once

#include <map>

#include "daemon/outputs/signals.hpp"
#include "daemon/outputs/template.hpp"
#include "daemon/timecode/rate.hpp"
#include "lib/verbs/limits.hpp"
#include "proto/endpoint.hpp"

namespace tactus {

enum class Protocol : std::uint8_t { osc, os2l, artnet, midi, link, sacn, artdmx };

/// A mapping's arguments are the message's data: a note and its velocity, a controller and its value, a
/// program, or a cue and its list.
struct MidiTarget {
  enum class Kind : std::uint8_t { note, controller, program, show_control };

  Kind kind = Kind::note;
  std::uint8_t channel = 0;
  std::uint8_t command = 1;  ///< These three are for show control.
  std::uint8_t format = 1;
  std::uint8_t device = 0x7f;
  friend bool operator==(MidiTarget, MidiTarget) = default;
};

struct DmxChannel {
  static constexpr std::size_t in_universe = 512;

  std::uint16_t universe = 0;
  std::uint16_t slot = 0;  ///< From 0.
  friend bool operator==(DmxChannel, DmxChannel) = default;
};

/// A mapping's arguments are levels, which are repeated along its channels.
struct DmxTarget {
  std::vector<DmxChannel> channels;
  std::optional<Template> look;  ///< In their place.
  std::optional<Duration> fade;
  Duration decay{};
  double decay_beats = 0;
  friend bool operator==(const DmxTarget&, const DmxTarget&) = default;
};

struct Look {
  std::vector<std::pair<DmxChannel, std::uint8_t>> levels;
  Duration fade{};
  friend bool operator==(const Look&, const Look&) = default;
};

struct DmxSettings {
  static constexpr std::size_t most_universes = 256;

  std::vector<std::uint16_t> universes;  ///< Rising. They hold every channel that is used.
  std::map<std::string, Look> looks;
  double rate = 44;
  std::uint8_t priority = 100;
  std::string sender;  ///< Tells this output from any other on the network, from run to run.
  friend bool operator==(const DmxSettings&, const DmxSettings&) = default;
};

struct MidiSettings {
  bool clock = true;
  bool idle_clock = true;  ///< While the music is stopped.
  bool song_select = false;
  bool timecode = false;
  friend bool operator==(MidiSettings, MidiSettings) = default;
};

/// One message and when to send it.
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
    track,
    standby,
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
  std::optional<std::vector<Field>> release;  ///< Sent after `held_for`, or when a cue with an end is left.
  Duration held_for = std::chrono::milliseconds{50};
  std::string prefix;    ///< Only for cues whose ids start so.
  bool repeats = false;  ///< A held cue's press is sent again now and then.
  MidiTarget midi;
  DmxTarget dmx;
  friend bool operator==(const Mapping&, const Mapping&) = default;
};

/// What a port has found out about its receiver.
struct PortFacts {
  static constexpr std::uint16_t qlcplus_port = 9996;

  Duration delay{};  ///< It needs each message this long before it is due, and holds it until then.
  bool is_qlcplus = false;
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
  std::optional<TimecodeRate> timecode_rate;
  std::vector<Mapping> mappings;
  MidiSettings midi;
  DmxSettings dmx;
  std::optional<proto::Host> interface_address;  ///< From which sACN is multicast, if it has no `to`.
  bool discovers = false;            ///< An OS2L receiver is looked for on the network, if none is at `to`.
  std::optional<bool> qlcplus;       ///< Whether that is QLC+, if the user says.
  std::string preset;                ///< With any address, as it was typed.
  std::optional<std::size_t> table;  ///< Which of the configuration's it is; none if a flag gave it.

  Duration total_latency() const { return std::clamp(latency + trim, -longest_latency, longest_latency); }
  bool same_tool(const OutputSettings& other) const {
    return protocol == other.protocol && to == other.to && midi_port == other.midi_port;
  }
  bool same_port(const OutputSettings& other) const {
    return name == other.name && same_tool(other) && interface_address == other.interface_address &&
           discovers == other.discovers;
  }
  bool same_messages(const OutputSettings& other) const {
    return same_port(other) && signals == other.signals && timecode_rate == other.timecode_rate &&
           mappings == other.mappings && midi == other.midi && dmx == other.dmx && qlcplus == other.qlcplus;
  }
};

}  // namespace tactus
