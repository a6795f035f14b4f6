// Time as small values. Each kind of time has a type of its own, so mixing two does not compile.
// Everything here is thread-safe and real-time-safe.
#pragma once

#include <chrono>
#include <cmath>
#include <compare>
#include <cstdint>

namespace tactus {

using Duration = std::chrono::nanoseconds;

/// A time on this machine's monotonic clock (`CLOCK_MONOTONIC` on Linux), as from `steady_clock::now()`.
using LocalTime = std::chrono::time_point<std::chrono::steady_clock, Duration>;

struct SongClock {
  using duration = Duration;
};

/// A place in the song, counted from the first sample of its audio. Negative during a lead-in.
using Position = std::chrono::time_point<SongClock, Duration>;

/// The nearest whole nanosecond, within 36 years either way. Not-a-number gives zero.
Duration from_seconds(double seconds);
Duration from_milliseconds(double milliseconds);
inline Position at_seconds(double seconds) { return Position{from_seconds(seconds)}; }
constexpr double to_seconds(Duration duration) { return static_cast<double>(duration.count()) / 1e9; }
constexpr double to_seconds(Position position) { return to_seconds(position.time_since_epoch()); }
constexpr double to_milliseconds(Duration duration) { return static_cast<double>(duration.count()) / 1e6; }

/// Quarter notes since beat 0.
struct Quarters {
  double value = 0;
  friend auto operator<=>(Quarters, Quarters) = default;
};

/// Beats since beat 0, as the metre's lower number counts them: whole on each beat tick.
struct Beats {
  double value = 0;
  friend auto operator<=>(Beats, Beats) = default;
};

/// Quarter notes a minute.
struct Bpm {
  double value = 120;
  friend auto operator<=>(Bpm, Bpm) = default;
};

struct Fraction {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
  friend bool operator==(Fraction, Fraction) = default;
};

/// A time signature: 6/8 is six beats of an eighth note.
struct Meter {
  int beats = 4;
  int unit = 4;
  friend bool operator==(Meter, Meter) = default;
};

/// An exact fraction of the way through a bar.
struct BarPosition {
  std::int64_t bar = 0;
  Fraction part;
};

}  // namespace tactus
