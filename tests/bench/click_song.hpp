// A click track to play and record, for the error of a beat's time.
#pragma once

#include "tests/bench/measure.hpp"
#include "tests/support/clicks.hpp"

namespace tactus::bench {

inline constexpr double click_bpm = 410;
inline constexpr double first_click = 0.25;

inline std::string write_click_song(const Scratch& folder, double seconds) {
  return folder.write_audio("clicks.flac", click_track(44'100, seconds, click_bpm, first_click), 44'100);
}

/// A click's height gives its index modulo 64, and the clicks before it give the rest.
inline std::vector<std::pair<std::size_t, double>> indexed(const std::vector<FoundClick>& clicks,
                                                           std::size_t beats) {
  std::vector<std::pair<std::size_t, double>> found;
  std::size_t index = 0;
  for (const FoundClick& click : clicks) {
    const std::size_t ahead = (click.index - index) % 64;
    if (ahead < 8 && index + ahead < beats) found.emplace_back(index += ahead, click.frame);
  }
  return found;
}

inline Words play_command(const std::string& song, const std::string& device) {
  return {
      "play",     song,       "--bpm", std::to_string(click_bpm), "--first-beat", std::to_string(first_click),
      "--paused", "--device", device};
}

/// At the sink's own rate, so that the server does not resample.
inline Words play_on_pulse(const std::string& song, const Scratch& folder) {
  Words command = play_command(song, "pulse");
  command.insert(command.end(), {"--config", folder.write("rate.toml", "audio.rate = 48000")});
  return command;
}

/// Records errors against PulseAudio's monitor, which hands over each block before the sink counts it as
/// played.
inline void record_around_bias(const std::string& name, std::vector<double> errors) {
  record_spread(name, errors);
  const double constant = quantile(errors, 0.5);
  for (double& error : errors) error -= constant;
  record_spread(name + " less its bias", errors);
}

}  // namespace tactus::bench
