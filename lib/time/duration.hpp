// Arithmetic on durations that cannot overflow.
#pragma once

#include <tactus/time.hpp>

namespace tactus {

/// Conversions saturate here, at 36 years, so that a sum of several times cannot overflow.
inline constexpr Duration longest_duration{std::int64_t{1} << 60};

/// The nearest whole nanosecond. Not-a-number gives zero.
inline Duration from_nanoseconds(double nanoseconds) {
  const auto limit = static_cast<double>(longest_duration.count());
  if (std::isnan(nanoseconds)) return {};
  if (std::abs(nanoseconds) >= limit) return nanoseconds < 0 ? -longest_duration : longest_duration;
  return Duration{std::llround(nanoseconds)};
}

inline Duration scaled(Duration duration, double factor) {
  return factor == 1 ? duration : from_nanoseconds(static_cast<double>(duration.count()) * factor);
}

}  // namespace tactus
