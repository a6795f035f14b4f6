// The daemon's clock as seen from here, from ping times alone.
#pragma once

#include <deque>

#include "lib/time/clock_line.hpp"
#include "lib/timeline/timeline.hpp"

namespace tactus {

using DaemonLine = ClockLine<LocalTime, DaemonTime>;

/// A delay is never negative, so each ping bounds the offset between the clocks from above and each pong
/// bounds it from below. The least delayed of each direction, which need not belong to one exchange, leave
/// a corridor; the estimate is its middle, averaged over every drift by how wide a corridor that drift
/// leaves. Pure logic: it reads no clock.
class ClockSync {
 public:
  struct Exchange {
    LocalTime sent;
    DaemonTime received;
    DaemonTime answered;
    LocalTime returned;
  };

  void add(const Exchange& exchange);

  bool has_estimate() const { return !samples_.empty(); }
  bool locked() const { return locked_; }
  const DaemonLine& line() const { return line_; }
  /// One standard deviation, growing while no exchange comes.
  Duration uncertainty(LocalTime now) const;
  /// A typical recent one.
  Duration round_trip() const { return round_trip_; }
  /// How long to wait between pings: no longer than keeps the estimate tight on this link.
  /// `pace` is the daemon's wish, which only a clean link can afford.
  Duration ping_interval(Duration pace) const;

 private:
  struct Sample {
    LocalTime time;
    Duration above;  ///< The offset is at most this: it is the true offset plus the delay of the ping.
    Duration below;  ///< And at least this: the true offset less the delay of the pong.
  };

  bool contradicts(const Sample& sample) const;
  void fit();

  std::deque<Sample> samples_;  ///< By time.
  int contradictions_ = 0;
  bool locked_ = false;
  DaemonLine line_;
  double offset_error_ = 0;  ///< Seconds, at the newest sample.
  double drift_error_ = 0;
  Duration round_trip_{};
  Duration jitter_{};  ///< How far a typical recent round trip is above the least.
};

}  // namespace tactus
