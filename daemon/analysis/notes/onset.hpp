#pragma once

#include <tactus/time.hpp>

#include <array>

namespace tactus::charting {

/// The start of a sound, and what was not there before it.
struct Onset {
  Position time;
  float clarity = 0;   ///< How far it stands out from what goes on anyway. 1 is just enough to count.
  float loudness = 0;  ///< Twice as much seems twice as loud.
  float height = 0;    ///< As a MIDI key: its pitch, or if it has none the middle of its spectrum.
  bool is_pitched = false;
  bool is_broad = false;  ///< It is strong in both the bass and the treble, as a kick with a cymbal is.
  Duration held{};        ///< How long its pitch sounds on.
  /// Its spectrum by semitones, with a length of 1.
  std::array<float, 96> timbre{};
};

}  // namespace tactus::charting
