#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

inline nlohmann::json status_of(const tactus::test::Daemon& daemon) {
  return nlohmann::json::parse(daemon.ctl({"status"}).output);
}
