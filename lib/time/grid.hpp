// Arithmetic that tempo plans and tempo maps share.
#pragma once

#include <algorithm>

#include "lib/time/duration.hpp"
#include "lib/time/segments.hpp"

namespace tactus::grid {

/// Two routes to one musical place differ by rounding alone: places this close, in quarters, are the same.
inline constexpr double same_place = 1e-9;
/// Counts saturate here. Doubles hold them exactly, and a product with a bar's beats cannot overflow.
inline constexpr double largest_count = 1e12;

inline std::int64_t floor_count(double value) {
  if (std::isnan(value)) return 0;
  return static_cast<std::int64_t>(std::floor(std::clamp(value, -largest_count, largest_count)));
}

inline std::int64_t floor_divide(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

inline double beat_length(Meter meter) { return 4.0 / meter.unit; }
inline Quarters bar_length(Meter meter) { return {4.0 * meter.beats / meter.unit}; }

/// A bar that is no whole number of beats long ends with a short one.
inline int beats_in_bar(const MeterSegment& segment) {
  return std::max(1,
                  static_cast<int>(std::ceil(segment.bar_length.value / beat_length(segment.meter) - 1e-6)));
}

inline Quarters bar_line(const MeterSegment& segment, std::int64_t bars) {
  return {segment.quarter.value + static_cast<double>(bars) * segment.bar_length.value};
}

/// These throw `Error` for a value that no map may hold.
void check(Bpm bpm);
void check(Meter meter);
void check(Quarters place);
void check_bar_length(Quarters length);

}  // namespace tactus::grid
