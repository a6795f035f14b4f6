// What needs the importers. Paths are UTF-8. Without the importers each fails with `TACTUS_UNSUPPORTED`.
#pragma once

#include <tactus/replay.hpp>
#include <tactus/rules.hpp>

namespace tactus::c {

Chart chart_in_file(const std::string& path, const std::string& difficulty);
Rules rules_in_file(const std::string& path);
Replay replay_in_file(const std::string& path);

}  // namespace tactus::c
