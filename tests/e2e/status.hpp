#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

inline nlohmann::json status_of(const tactus::test::Daemon& daemon) {
  return nlohmann::json::parse(daemon.ctl({"status"}).output);
}

/// Whether the machine has held the daemon up for long enough to lose it sound or a tick.
inline bool was_held_up(const tactus::test::Daemon& daemon) {
  const nlohmann::json status = status_of(daemon);
  return status.at("xruns") > 0 || status.at("drops").contains("late_tick");
}
