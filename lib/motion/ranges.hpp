#pragma once

#include <tactus/error.hpp>

#include "lib/time/text.hpp"

namespace tactus {

/// No setting is larger, so no result overflows and the stiffest water is stable in steps of 1 ms.
inline constexpr double largest_setting = 1e6;

/// Throws `Error` unless `value` is a number from `least` to `most`.
inline void check_range(const char* name, double value, double least = -largest_setting,
                        double most = largest_setting) {
  if (value >= least && value <= most) return;
  throw Error(std::string(name) + " must be from " + number_text(least) + " to " + number_text(most) +
              ", not " + number_text(value));
}

inline void check_finite(const char* name, double value) {
  if (!std::isfinite(value)) throw Error(std::string(name) + " must be a finite number");
}

}  // namespace tactus
