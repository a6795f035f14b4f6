// Made-up songs at 120 BPM, which share their drums and differ in their notes.
#pragma once

#include <cmath>
#include <numbers>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace tactus::test {

/// Each number stands for one bar of 2 s, so a number that comes twice is an exact repeat.
inline std::vector<float> tune_of(std::span<const int> bars, int rate, double pitch = 1, double speed = 1) {
  constexpr double turn = 2 * std::numbers::pi;
  const double sixteenth = 0.125 / speed * rate;
  std::vector<float> samples(static_cast<std::size_t>(16 * sixteenth * static_cast<double>(bars.size())));
  for (int step = 0; const int bar : bars) {
    std::mt19937 random(static_cast<unsigned>(bar));
    for (int place = 0; place < 16; ++place, ++step) {
      const double hertz = pitch * 220 * std::exp2(static_cast<double>(random() % 30) / 12);
      const double level = random() % 4 == 0 ? 0 : 0.1;
      const double kick = place % 4 != 0 ? 0 : place == 0 ? 0.5 : 0.3;
      const auto first = static_cast<std::size_t>(std::ceil(step * sixteenth));
      for (std::size_t i = first; i < samples.size() && i < first + static_cast<std::size_t>(sixteenth);
           ++i) {
        const double time = (static_cast<double>(i) - step * sixteenth) / rate;
        const double angle = turn * hertz * time;
        const double note = std::sin(angle) * (1 + std::cos(angle)) + std::sin(3 * angle) / 3;
        samples[i] = static_cast<float>(
            (level * note + kick * std::sin(turn * (50 * time + 3 * (1 - std::exp(-60 * time))))) *
            std::exp(-30 * time));
      }
    }
  }
  return samples;
}

/// So many different bars, from that number on.
inline std::vector<int> bars_from(int first, int count) {
  std::vector<int> bars(static_cast<std::size_t>(count));
  for (int& bar : bars) bar = first++;
  return bars;
}

/// A cue sheet with the tempo, and in the middle of each bar's first beat, a cue like `a3`.
inline std::string sheet_for(const std::string& name, int bars) {
  std::string sheet = "BPM,120\nTime,Cue,End\n";
  for (int bar = 0; bar < bars; ++bar)
    sheet += std::to_string(2 * bar) + ".25," + name + std::to_string(bar) + ",\n";
  return sheet;
}

}  // namespace tactus::test
