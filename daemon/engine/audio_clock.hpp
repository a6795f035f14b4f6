// From the callback's stamps to the time at which each frame sounds.
#pragma once

#include <deque>

#include "daemon/actions/stamp.hpp"
#include "lib/transport/schedule.hpp"

namespace tactus {

/// A callback can be late but never early, so the clock follows the earliest recent stamps, along a drift
/// that it measures over a minute. With no stream it runs on as it was. Pure logic: it reads no clock.
class AudioClock {
 public:
  enum class Change {
    none,
    refined,   ///< By less than a client need hurry for.
    moved,     ///< As after an xrun: what was published is wrong.
    rejoined,  ///< A new stream, or one that was far out. The line stays, and frames map to it anew.
  };

  /// Stream time starts at `now`.
  explicit AudioClock(DaemonTime now) : line_{{}, now} {}

  void open(int rate);
  void close() { rate_ = 0, origin_.reset(); }
  Change add(const Stamp& stamp);

  const StreamLine& line() const { return line_; }
  /// Whether a stream is open and has been heard from. The next three need that.
  bool running() const { return origin_.has_value(); }
  StreamTime time_of(std::int64_t frame) const;
  std::int64_t frame_at(StreamTime time) const;
  /// The longest that it has lately taken for a frame that the callback does not yet have to sound.
  Duration reach() const;

  int rate() const { return rate_; }
  std::uint64_t xruns() const { return xruns_; }
  /// How far the estimate has lately strayed from the published line.
  Duration error() const { return error_; }

 private:
  struct Point {
    StreamTime time;
    Duration offset;  ///< The stamp's time less the stream's.
    Duration reach;
  };

  void rejoin(const Stamp& stamp);
  Duration offset_at(const Point& point, StreamTime time) const;
  bool drop_stale_points();
  void measure_drift(const Point& point);

  int rate_ = 0;
  std::optional<StreamTime> origin_;  ///< Of frame 0.
  StreamLine line_;
  std::deque<Point> recent_;
  std::deque<Point> lows_;  ///< The earliest point of each half second since the last step.
  std::deque<double> slopes_;
  double drift_ = 0;
  Duration error_{};
  std::uint64_t xruns_ = 0;
};

}  // namespace tactus
