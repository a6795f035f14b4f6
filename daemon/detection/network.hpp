// The causal convolutional network of training/network.py, one frame at a time.
#pragma once

#include <tactus/time.hpp>

#include "daemon/detection/features.hpp"

namespace tactus::detect {

/// What the network makes of the audio up to a frame's end. Each array holds log probabilities.
struct Evidence {
  static constexpr int phases = 24;
  static constexpr int tempos = 40;
  /// The four beats of 4/4, then the three of 3/4.
  static constexpr int bar_beats = 7;

  std::array<float, phases> phase;
  std::array<float, tempos> tempo;
  std::array<float, 4 * bar_beats> bar;
  float music;  ///< A probability.

  float phase_at(double beat_phase) const;
  /// `bin` is from `tempo_bin`.
  float tempo_at(float bin) const;
  static float tempo_bin(Bpm bpm);
  /// That the frame is `beat_phase` into one of the `bar_beats`.
  float bar_at(int bar_beat, double beat_phase) const;
  /// The expected cosine of the distance to `beat_phase`: 1 when it is certain, 0 when nothing is known.
  float agreement(double beat_phase) const;
};

constexpr int beats_in_bar(int bar_beat) { return bar_beat < 4 ? 4 : 3; }
constexpr int beat_in_bar(int bar_beat) { return bar_beat % 4; }
constexpr int bar_beat_of(int beat, int beats) { return beats == 4 ? beat : 4 + beat; }
constexpr int following(int bar_beat) {
  return bar_beat - beat_in_bar(bar_beat) + (beat_in_bar(bar_beat) + 1) % beats_in_bar(bar_beat);
}

/// Allocates only when made. Not thread-safe.
class Network {
 public:
  Network();
  ~Network();

  Evidence next(const Features& features);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::detect
