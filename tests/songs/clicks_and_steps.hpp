// A song of one click, and a chart of one step.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "daemon/songs/files/load_song.hpp"
#include "lib/time/text.hpp"
#include "tests/support/catch.hpp"

namespace tactus::test {

/// A second long.
inline std::vector<float> click_at(double seconds, int rate) {
  std::vector<float> samples(rate);
  samples[std::lround(seconds * rate)] = 0.9F;
  return samples;
}

inline double click_in(const Song& song) {
  REQUIRE(song.sound);
  const SampleSource::Format format = song.sound->format;
  std::vector<float> samples(format.frames * format.channels);
  song.sound->open()->read(0, samples);
  const std::ptrdiff_t frame = (std::ranges::max_element(samples) - samples.begin()) / format.channels;
  return static_cast<double>(frame) / format.rate;
}

inline std::string steps_at(double seconds, const std::string& music) {
  return "#MUSIC:" + music + ";#OFFSET:" + number_text(-seconds) + ";#BPMS:0=120;#NOTES:a::b:1::\n1\n;";
}

inline double first_note(const Song& song) { return to_seconds(song.chart->notes.at(0).time); }

}  // namespace tactus::test
