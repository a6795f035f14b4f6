// How a benchmark is called and how it answers. Targets and tables are in tests/bench/report.
#pragma once

#include <nlohmann/json.hpp>

#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace tactus::bench {

/// Prints one line of JSON, at once, so that it outlasts a later failure. `name` is unique in its benchmark.
/// A figure that is not finite becomes null.
inline void record(const std::string& name, const nlohmann::ordered_json& figures) {
  nlohmann::ordered_json line{{"name", name}};
  line.update(figures);
  std::cout << line << '\n' << std::flush;
}

/// The number at `place` on the command line. tests/bench/run holds the usual ones.
inline double number_at(const std::vector<std::string>& words, std::size_t place) {
  if (place >= words.size())
    throw std::invalid_argument("an argument is missing: see tests/bench/run --help");
  return std::stod(words[place]);
}

/// Runs `benchmark` on the command line's words, and turns a failure into a line and a status.
inline int run_benchmark(int argc, char** argv, void (*benchmark)(const std::vector<std::string>&)) noexcept {
  try {
    benchmark({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << argv[0] << ": " << error.what() << '\n';
    return 1;
  }
}

}  // namespace tactus::bench
