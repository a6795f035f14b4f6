// Scores a night against what its mix's maker says was played.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/night.hpp"

namespace tactus::bench {

struct KnownScore {
  /// `way` is `line` or `room`. Each miss is told on standard error.
  void add(const std::filesystem::path& mix, const std::string& way, const std::filesystem::path& library);

  double seconds = 0;
  int songs = 0;
  std::vector<double> delays;  ///< Of each known song, from its being alone; infinite if it never came.
  int moments = 0;
  int followed = 0;
  std::array<std::vector<double>, 2> errors;  ///< In ms, without and with key lock.
  std::vector<double> jump_delays;
  int cues = 0;
  int wrong_cues = 0;
  int overrun_cues = 0;  ///< Where the song would have been, within 3 s of a jump or a cut.
  int late_cues = 0;
  int handovers = 0;
  int bad_handovers = 0;  ///< With two ticks less than 0.25 or more than 1.75 beats apart.
  int flaps = 0;          ///< A song came back after the next had led.
};

}  // namespace tactus::bench
