// What the music does, beyond its beats.
//
// A signal travels as a cue with an id of its own, live or in a chart, and so reaches everyone exactly once.
// Outputs keep it apart from other cues, so that it fires nothing on a desk unasked.
#pragma once

#include <tactus/chart.hpp>
#include <tactus/event.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace tactus {

/// A section is a range in a chart, whose argument is its first bar's place in the phrase, from 1. Energy has
/// its value as its argument.
enum class MusicSignal : std::uint8_t { song, breakdown, build, drop, energy, section };

inline constexpr std::string_view signal_prefix = "music/";
inline constexpr std::array<std::string_view, 6> signal_names{"song", "break",  "build",
                                                              "drop", "energy", "section"};

constexpr std::string_view name_of(MusicSignal signal) {
  return signal_names[static_cast<std::size_t>(signal)];
}

constexpr std::optional<MusicSignal> signal_named(std::string_view name) {
  for (std::size_t i = 0; i < signal_names.size(); ++i) {
    if (signal_names[i] == name) return static_cast<MusicSignal>(i);
  }
  return std::nullopt;
}

/// Nothing for an ordinary cue.
constexpr std::optional<MusicSignal> signal_of(std::string_view cue_id) {
  return cue_id.starts_with(signal_prefix) ? signal_named(cue_id.substr(signal_prefix.size())) : std::nullopt;
}

constexpr std::optional<MusicSignal> signal_of(const Event& event) {
  return event.type == EventType::cue ? signal_of(event.name) : std::nullopt;
}

inline Cue signal_cue(MusicSignal signal, Position time) {
  return {time, std::string(signal_prefix).append(name_of(signal)), {}, {}};
}

/// The number that such a cue carries, whichever way a chart spells it.
inline double signal_number(std::span<const Argument> arguments) {
  if (arguments.empty()) return 0;
  if (const auto* whole = std::get_if<std::int32_t>(&arguments.front())) return *whole;
  const auto* decimal = std::get_if<double>(&arguments.front());
  return decimal != nullptr ? *decimal : 0;
}

inline double energy_in(std::span<const Argument> arguments) {
  return std::clamp(signal_number(arguments), 0.0, 1.0);
}

inline Cue energy_cue(double energy, Position time) {
  Cue cue = signal_cue(MusicSignal::energy, time);
  cue.arguments.emplace_back(std::round(energy * 100) / 100);
  return cue;
}

}  // namespace tactus
