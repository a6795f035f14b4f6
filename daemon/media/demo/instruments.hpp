#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace tactus::demo {

inline constexpr int rate = 48'000;
/// A step is a sixteenth note.
inline constexpr int steps_per_bar = 16;
inline constexpr int frames_per_step = 6'000;
/// No sound rings for longer than this after its last step.
inline constexpr int longest_tail = 2 * rate;

enum class Instrument : std::uint8_t { kick, snare, hat, open_hat, crash, bass, pad, pluck, lead };

struct Tone {
  Instrument instrument = Instrument::kick;
  int key = 0;    ///< A MIDI note number. Drums have none.
  int steps = 0;  ///< How long it is held.
  friend auto operator<=>(const Tone&, const Tone&) = default;
};

/// Mono samples that start and end in silence. The same tone always gives the same samples.
std::vector<float> synthesise(Tone tone);

}  // namespace tactus::demo
