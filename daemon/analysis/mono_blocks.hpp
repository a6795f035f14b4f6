#pragma once

#include <algorithm>
#include <vector>

#include "daemon/media/sample_source.hpp"

namespace tactus::analysis {

/// Calls `take(samples, share)` with each block of `source`, mixed to mono, and the share read so far.
template <class Take>
void for_each_mono_block(SampleSource& source, Take take) {
  constexpr std::int64_t block = 8192;
  const auto [rate, channels, frames, vorbis_order] = source.format();
  std::vector<float> samples(block * channels);
  const float scale = 1 / static_cast<float>(channels);
  for (std::int64_t first = 0; first < frames; first += block) {
    const std::int64_t count = std::min(block, frames - first);
    source.read(first, std::span{samples}.first(count * channels));
    for (std::int64_t frame = 0; frame < count; ++frame) {
      float sum = 0;
      for (int channel = 0; channel < channels; ++channel) sum += samples[frame * channels + channel];
      samples[frame] = sum * scale;
    }
    take(std::span<const float>{samples}.first(count),
         static_cast<double>(first + count) / static_cast<double>(frames));
  }
}

}  // namespace tactus::analysis
