#pragma once

#include <numeric>
#include <optional>
#include <span>

namespace tactus {

/// Fills `mono` from as many interleaved frames: with one channel of them, or else their mean. The two may
/// start at one address. Real-time-safe.
inline void to_mono(std::span<const float> samples, std::optional<int> channel, std::span<float> mono) {
  const std::size_t channels = mono.empty() ? 1 : samples.size() / mono.size();
  const float share = 1 / static_cast<float>(channels);
  for (std::size_t i = 0; i < mono.size(); ++i) {
    const auto frame = samples.subspan(i * channels, channels);
    mono[i] = channel ? frame[*channel] : std::accumulate(frame.begin(), frame.end(), 0.0F) * share;
  }
}

}  // namespace tactus
