// A click track whose samples say where in the song they are.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace tactus::test {

/// The height of beat `index`'s click. It repeats after 64 beats.
inline float click_height(std::int64_t index) { return 0.3F + 0.01F * static_cast<float>(index % 64); }

/// A smooth pulse, which survives resampling, with its peak on each beat from `first` seconds on.
inline std::vector<float> click_track(int rate, double seconds, double bpm, double first) {
  constexpr double width = 0.0002;
  std::vector<float> samples(static_cast<std::size_t>(seconds * rate));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double beats = (static_cast<double>(i) / rate - first) * bpm / 60;
    const double off = (beats - std::round(beats)) * 60 / bpm / width;
    if (beats > -0.5 && std::abs(off) < 6)
      samples[i] = click_height(std::llround(beats)) * static_cast<float>(std::exp(-off * off));
  }
  return samples;
}

inline std::vector<float> channel_of(const std::vector<float>& interleaved, std::size_t channel,
                                     std::size_t channels) {
  std::vector<float> samples(interleaved.size() / channels);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = interleaved[i * channels + channel];
  return samples;
}

struct FoundClick {
  double frame = 0;  ///< Between samples.
  int index = 0;     ///< Modulo 64.
};

inline std::vector<FoundClick> find_clicks(const std::vector<float>& samples) {
  std::vector<FoundClick> clicks;
  for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
    const double before = samples[i - 1];
    const double peak = samples[i];
    const double after = samples[i + 1];
    if (peak < 0.25 || peak <= before || peak < after) continue;
    const double shift = (before - after) / (2 * (before - 2 * peak + after));
    const double height = peak - (before - after) * shift / 4;
    clicks.push_back({static_cast<double>(i) + shift, static_cast<int>(std::lround((height - 0.3) / 0.01))});
  }
  return clicks;
}

}  // namespace tactus::test
