// A reader of clean LTC, written from SMPTE 12M. It shares nothing with the daemon.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace tactus::test {

struct HeardLtc {
  double frame = 0;  ///< Where its first edge is, between samples.
  int hours = 0, minutes = 0, seconds = 0, frames = 0;
  bool drops = false;

  /// Since 00:00:00:00.
  double time(double fps) const {
    const int all_minutes = hours * 60 + minutes;
    const double count = (all_minutes * 60 + seconds) * std::round(fps) + frames;
    return (count - (drops ? 2 * (all_minutes - all_minutes / 10) : 0)) / fps;
  }
};

inline std::vector<HeardLtc> read_ltc(const std::vector<float>& samples, double samples_per_frame) {
  std::vector<double> edges;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if ((samples[i - 1] < 0) != (samples[i] < 0))
      edges.push_back(static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]));
  }
  // Each bit starts with an edge, and a one has another in its middle.
  std::vector<std::pair<bool, double>> bits;
  const auto is_short = [&](std::size_t edge) {
    return edges[edge + 1] - edges[edge] < 0.75 * samples_per_frame / 80;
  };
  for (std::size_t edge = 0; edge + 2 < edges.size(); ++edge) {
    bits.emplace_back(is_short(edge), edges[edge]);
    if (is_short(edge) && is_short(edge + 1)) ++edge;
  }
  std::vector<HeardLtc> heard;
  for (std::size_t first = 0; first + 80 <= bits.size(); ++first) {
    const auto field = [&](std::size_t from, std::size_t count) {
      int value = 0;
      while (count-- > 0) value = 2 * value + (bits[first + from + count].first ? 1 : 0);
      return value;
    };
    const double length = bits[first + 79].second - bits[first].second;
    if (field(64, 16) != 0xbffc || std::abs(length / samples_per_frame - 79.0 / 80) > 0.002) continue;
    heard.push_back({bits[first].second, field(48, 4) + 10 * field(56, 2), field(32, 4) + 10 * field(40, 3),
                     field(16, 4) + 10 * field(24, 3), field(0, 4) + 10 * field(8, 2), field(10, 1) == 1});
  }
  return heard;
}

}  // namespace tactus::test
