// What the networks make of the audio. Each array holds log probabilities.
#pragma once

#include <tactus/time.hpp>

#include <array>
#include <complex>
#include <span>

namespace tactus::detect {

struct BarPlace {
  int beat = 0;
  int beats = 4;  ///< In its bar.
  friend bool operator==(BarPlace, BarPlace) = default;
};

/// The metres that are told apart, and the number of their beats together.
inline constexpr std::array heard_meters{4, 3, 5, 7};
inline constexpr int heard_places = 19;
inline constexpr int phrase_bars = 8;

/// Of a bar that is so many after the start of a phrase.
constexpr int place_in_phrase(std::int64_t bars) {
  return static_cast<int>((bars % phrase_bars + phrase_bars) % phrase_bars);
}

/// Of the moment at which a frame ends.
struct Evidence {
  static constexpr int phases = 24;
  static constexpr int tempos = 40;
  /// The four beats of 4/4, then the three of 3/4.
  static constexpr int bar_beats = 7;

  std::array<float, phases> phase;
  std::array<float, tempos> tempo;
  std::array<float, bar_beats> bar;
  std::complex<float> pointer;  ///< The mean phase as an angle. Its length is 1 when that is certain.
  float music;                  ///< A probability, as is the next.
  float kick;                   ///< That a bass drum has sounded in the last 0.1 s.

  static Evidence from(std::span<const float> logits);

  /// Fills `fits` with the evidence for evenly spaced phases, four to each of `phase`.
  void fine_phases(std::span<float, 4 * phases> fits) const;
  /// `bin` is from `tempo_bin`.
  float tempo_at(float bin) const;
  static float tempo_bin(Bpm bpm);
  /// The expected cosine of the distance to `beat_phase`: 1 when it is certain, 0 when nothing is known.
  float agreement(double beat_phase) const;
};

/// Of a whole beat.
struct BeatEvidence {
  std::array<float, heard_places> bar;  ///< Each beat of each of `heard_meters`.
  std::array<float, phrase_bars> phrase;
  float new_song;  ///< The probability that one has taken over in the last few bars.

  static BeatEvidence from(std::span<const float> logits);
};

}  // namespace tactus::detect
