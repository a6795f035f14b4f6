#include "tests/systems/windows/setup.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace tactus::test {
namespace {

constexpr const char* folder_variable = "TACTUS_WINDOWS_FOLDER";

/// Link multicasts and a double click takes a fixed port, so nothing may run in the machine's own network.
[[gnu::constructor]] void require_wine() {
  if (std::getenv(folder_variable)) return;
  std::fputs("start this with tests/systems/windows/end_to_end ZIP\n", stderr);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

std::filesystem::path package_folder() { return std::getenv(folder_variable); }

std::filesystem::path windows_folder(const std::string& name) {
  const auto first_line = [](const std::string& text) { return text.substr(0, text.find_first_of("\r\n")); };
  const std::string folder = first_line(output_of({"wine", "cmd", "/c", "echo", "%" + name + "%"}));
  return first_line(output_of({"wine", "winepath", "--unix", folder}));
}

std::string windows_path(const std::string& file) {
  std::string path = "Z:" + file;
  std::ranges::replace(path, '/', '\\');
  return path;
}

std::string output_of(const Words& command, const Words& environment) {
  const Outcome outcome = run(command, environment);
  CAPTURE(command, outcome.output, outcome.errors);
  REQUIRE(outcome.status == 0);
  return outcome.output;
}

}  // namespace tactus::test
