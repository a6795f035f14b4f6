// A song whose every millisecond says which one it is: a marker, and two digits as levels.
#pragma once

#include "tests/bench/follow/trace.hpp"
#include "tests/support/pulse_monitor.hpp"

namespace tactus::bench {

inline constexpr std::size_t code_third = server_rate / 3000;
inline constexpr float code_marker = -0.5F;
inline constexpr int code_base = 512;

inline std::vector<float> coded_song(double seconds) {
  std::vector<float> samples;
  for (int ms = 0; ms < seconds * 1000; ++ms) {
    samples.insert(samples.end(), code_third, code_marker);
    for (const int digit : {ms / code_base, ms % code_base})
      samples.insert(samples.end(), code_third, static_cast<float>(digit) / (2 * code_base));
  }
  return samples;
}

/// What a player fades or cuts short is left out.
inline std::vector<Sounding> decode_song(const PulseMonitor& monitor) {
  const std::vector<float>& samples = monitor.recording();
  std::vector<Sounding> heard;
  double origin = 0;
  for (std::size_t at = 1, next_timing = 0; at + 3 * code_third < samples.size(); ++at) {
    const auto level = [&](std::size_t third) { return samples[at + third * code_third + code_third / 2]; };
    const auto is_flat = [&](std::size_t third) {
      return std::abs(level(third) - samples[at + third * code_third + 4]) < 1e-4;
    };
    if (samples[at - 1] < code_marker / 2 || samples[at] >= code_marker / 2) continue;
    if (std::abs(level(0) - code_marker) > 2e-4 || !is_flat(1) || !is_flat(2)) continue;
    const double seconds = static_cast<double>(at) / server_rate;
    if (at >= next_timing) {
      origin = to_seconds(monitor.time_of(static_cast<double>(at)).time_since_epoch()) - seconds;
      next_timing = at + server_rate;
    }
    heard.push_back({origin + seconds, std::lround(level(1) * 2 * code_base) * code_base +
                                           std::lround(level(2) * 2 * code_base)});
  }
  // A word that a cut has torn fits neither of its neighbours.
  std::vector<Sounding> whole;
  for (std::size_t i = 0; i < heard.size(); ++i) {
    if ((i > 0 && heard[i].ms == heard[i - 1].ms + 1) ||
        (i + 1 < heard.size() && heard[i + 1].ms == heard[i].ms + 1))
      whole.push_back(heard[i]);
  }
  if (whole.empty()) throw std::runtime_error("the player made no sound");
  return whole;
}

}  // namespace tactus::bench
