// Detection works on frames of 20 ms at 24 kHz, whatever the input's rate.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "daemon/media/resampler.hpp"

namespace tactus::detect {

inline constexpr int frame_rate = 50;
inline constexpr int frame_samples = 480;
inline constexpr int sample_rate = frame_rate * frame_samples;
inline constexpr double frame_seconds = 1.0 / frame_rate;

using Frame = std::span<const float, frame_samples>;

/// The part of `turns` after the whole ones, from 0 to 1.
inline double fraction(double turns) { return turns - std::floor(turns); }

/// Cuts mono audio of any rate into frames. Frame n ends (n + 1) × 20 ms into the audio.
template <int Samples>
class FramerOf {
 public:
  explicit FramerOf(int input_rate) : resampler_(input_rate, frame_rate * Samples, 1) {
    pending_.reserve(1 << 14);
  }

  template <class Take>
  void feed(std::span<const float> samples, float gain, Take take) {
    std::array<float, 1024> block;
    while (!samples.empty()) {
      const std::size_t count = std::min(samples.size(), block.size());
      // One sample that is not a number, or absurdly large, would stay in the running means for good.
      for (std::size_t i = 0; i < count; ++i) block[i] = std::abs(samples[i]) < 100 ? samples[i] * gain : 0;
      samples = samples.subspan(count);
      resampler_.process({block.data(), count}, pending_);
      auto next = pending_.begin();
      for (; pending_.end() - next >= Samples; next += Samples)
        take(std::span<const float, Samples>{next, Samples});
      pending_.erase(pending_.begin(), next);
    }
  }

 private:
  Resampler resampler_;
  std::vector<float> pending_;
};
using Framer = FramerOf<frame_samples>;

}  // namespace tactus::detect
