// What needs the importers. Paths are UTF-8. Without the importers each fails with `TACTUS_UNSUPPORTED`.
#pragma once

#include <tactus/replay.hpp>
#include <tactus/rules.hpp>

#include <string>
#include <vector>

namespace tactus::c {

Chart chart_in_file(const std::string& path, const std::string& difficulty);
std::vector<std::string> difficulties_in_file(const std::string& path);
Rules rules_in_file(const std::string& path);
Replay replay_in_file(const std::string& path);

/// A built-in set, the classic one for null, or a .json file.
inline Rules rules_from(const char* rules) {
  const std::string name = rules ? rules : "classic";
  return name.ends_with(".json") ? rules_in_file(name) : rules_named(name);
}

}  // namespace tactus::c
