// Another tracker's command line, such as an older Tactus or aubio's.
#pragma once

#include <sys/resource.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/detection/scoring.hpp"

namespace tactus::bench {

/// Lines of seconds and, optionally, the places in the bar and in the phrase.
inline test::BeatList read_beats(std::istream&& lines) {
  test::BeatList beats;
  for (std::string line; std::getline(lines, line);) {
    test::Beat& beat = beats.emplace_back();
    std::istringstream(line) >> beat.time >> beat.place >> beat.in_phrase;
  }
  return beats;
}

/// Of the programs that have ended.
inline double children_cpu_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

/// The beats that a program prints. Throws if it fails.
inline test::BeatList beats_from(const std::vector<std::string>& words) {
  std::string command = "exec";
  for (const std::string& word : words) {
    command += " '";
    for (const char letter : word) command += letter == '\'' ? "'\\''" : std::string(1, letter);
    command += '\'';
  }
  // NOLINTNEXTLINE(bugprone-command-processor,cert-env33-c): each word is quoted.
  std::FILE* output = popen(command.c_str(), "r");
  std::string text;
  for (int letter = 0; output != nullptr && (letter = std::fgetc(output)) != EOF;)
    text += static_cast<char>(letter);
  if (output == nullptr || pclose(output) != 0) throw std::runtime_error("this failed: " + command);
  return read_beats(std::istringstream(text));
}

}  // namespace tactus::bench
