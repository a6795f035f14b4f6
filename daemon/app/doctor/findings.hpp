// What the facts mean for a show, and what to do. Pure logic.
#pragma once

#include <span>

#include "daemon/app/doctor/facts.hpp"

namespace tactus::doctor {

enum class Verdict : std::uint8_t {
  ok,
  warning,  ///< The show runs, though perhaps not as meant.
  problem,  ///< It would stop a show.
};

struct Finding {
  Verdict verdict = Verdict::ok;
  std::string topic;
  std::string text;
  std::string advice;  ///< Every warning and problem has some.
};

std::vector<Finding> diagnose(const Facts& facts);

/// A line for each finding, with its advice below it.
std::string report(std::span<const Finding> findings);

}  // namespace tactus::doctor
