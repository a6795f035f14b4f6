// A sound that is known at every moment, files of it, and whether a decode is on time.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "daemon/media/audio_file.hpp"
#include "lib/files/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace tactus::test {

/// Tones with no common period, so that it fits itself at no other time. They start sharply four times a
/// second, which makes encoders vary their blocks and their bit rate.
inline double known_sound(double seconds) {
  double sum = 0;
  for (const double hertz : {211.3, 457.9, 733.1, 1191.7, 1913.3, 2741.9})
    sum += std::sin(2 * std::numbers::pi * hertz * seconds);
  return sum * (0.04 + 0.08 * std::exp(-30 * std::fmod(seconds + 0.13, 0.25)));
}

inline std::string bytes_of(const std::string& file) { return read_file(file, 64); }

class SoundFolder : public Scratch {
 public:
  /// Of the known sound, in the format that the extension names.
  std::string source(double seconds, int rate = 48'000, int channels = 2,
                     const std::string& name = "source.wav") const {
    std::vector<float> samples(static_cast<std::size_t>(std::llround(seconds * rate)) * channels);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const std::size_t frame = i / channels;
      samples[i] = static_cast<float>(known_sound(static_cast<double>(frame) / rate));
    }
    return write_audio(name, samples, rate, channels);
  }
};

/// The first channel of so many frames, read in blocks as a player does.
inline std::vector<float> first_channel(SampleSource& source, std::int64_t first, std::int64_t frames) {
  const int channels = source.format().channels;
  std::vector<float> heard;
  std::vector<float> block;
  for (std::int64_t done = 0; done < frames; done = std::ssize(heard)) {
    block.resize(std::min<std::int64_t>(1000, frames - done) * channels);
    source.read(first + done, block);
    for (std::size_t i = 0; i < block.size(); i += channels) heard.push_back(block[i]);
  }
  return heard;
}

/// Whether the 40 ms from `seconds` on are the known sound, started at `start`, to the nearest sample.
inline bool is_on_time(SampleSource& source, double seconds, double start = 0) {
  const int rate = source.format().rate;
  const std::int64_t first = std::llround(seconds * rate);
  const std::vector<float> heard = first_channel(source, first, rate / 25);
  std::vector<double> wanted(heard.size() + 2);
  for (std::int64_t i = 0; i < std::ssize(wanted); ++i)
    wanted[i] = known_sound(static_cast<double>(first + i - 1) / rate - start);
  const auto error_at = [&](int lag) {
    double error = 0;
    double power = 0;
    for (std::int64_t i = 0; i < std::ssize(heard); ++i) {
      const double sample = wanted[i + 1 + lag];
      error += (heard[i] - sample) * (heard[i] - sample);
      power += sample * sample;
    }
    return error / power;
  };
  return error_at(0) < std::min({0.1, error_at(-1), error_at(1)});
}

/// Read straight through, and then with seeks: back, forward, to the start and to the very end.
inline void check_on_time(SampleSource& source, double from, double to, double start = 0) {
  constexpr double step = 0.04;
  const auto steps = static_cast<int>((to - from) / step + 1e-6);
  std::vector<double> wrong;
  const auto check = [&](double seconds) {
    if (wrong.size() < 5 && !is_on_time(source, seconds, start)) wrong.push_back(seconds);
  };
  for (int i = 0; i < steps; ++i) check(from + i * step);
  for (const double share : {0.5, 0.1, 0.9, 0.0, 1.0, 0.71, 0.33, 0.32, 0.62})
    check(from + share * (to - from - step));
  CAPTURE(from, to, wrong);
  CHECK((steps > 0 && wrong.empty()));
}

inline double seconds_of(const SampleSource& source) { return to_seconds(source.format().length()); }

inline void check_whole(const std::string& file, double seconds, double margin = 1e-6) {
  const auto source = open_audio_file(file);
  CHECK(seconds_of(*source) == Approx(seconds).margin(margin).epsilon(0));
  check_on_time(*source, 0, seconds);
  first_channel(*source, source->format().frames - 5000, 6000);
  CHECK(source->take_fault().value_or("").empty());
}

inline void check_refused(const std::string& file, const std::string& cause) {
  CHECK_THROWS_WITH(open_audio_file(file), mentions(file + ": ") && mentions(cause));
}

inline std::string four_bytes(std::size_t value, int bits = 8) {
  std::string bytes;
  for (int byte = 3; byte >= 0; --byte)
    bytes += static_cast<char>(value >> (bits * byte) & ((1U << bits) - 1));
  return bytes;
}

inline std::string id3v2(const std::string& frame, const std::string& content) {
  return std::string("ID3\3\0\0", 6) + four_bytes(content.size() + 10, 7) + frame +
         four_bytes(content.size()) + std::string(2, '\0') + content;
}

inline std::string id3v1(std::string title) {
  title.resize(125);
  return "TAG" + title;
}

}  // namespace tactus::test
