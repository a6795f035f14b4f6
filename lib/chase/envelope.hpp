// Where a player is, from reports that may be stale but are never ahead.
#pragma once

#include <vector>

#include "lib/transport/schedule.hpp"

namespace tactus {

/// The lowest straight line that no report is above. It keeps the best report of each tenth of a second for
/// half a minute, and forgets those from before a slip or a change of speed, which show as a run of reports
/// that all lie well below the line. Pure logic. After construction it never allocates.
class Envelope {
 public:
  Envelope();

  /// Forgets every report but this one, and keeps the pace.
  void restart(StreamTime time, Position position);
  /// `doubt` is how stale the report can be from the timing of frames alone.
  void add(StreamTime time, Position position, Duration doubt);
  /// The player says that it has this speed from `time` on, or no longer says.
  void tell_speed(StreamTime time, std::optional<double> speed);

  Position at(StreamTime time) const { return line_.position + scaled(time - line_.time, line_.pace); }
  StreamTime time_of(Position position) const {
    return line_.time + scaled(position - line_.position, 1 / line_.pace);
  }
  /// Song seconds in a second: the speed, and the drift of the player's clock.
  double pace() const { return line_.pace; }
  /// The pace without the drift. It keeps its value while the estimate only wavers.
  double speed() const { return speed_; }

 private:
  struct Peak {
    StreamTime time;
    Position position;
    Duration doubt{};
  };
  struct Line {
    StreamTime time;
    Position position;
    double pace = 1;

    Duration below(const Peak& peak) const {
      return position + scaled(peak.time - time, pace) - peak.position;
    }
  };
  /// Peaks that are next to each other, with `end` left out.
  struct Run {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  void note_scatter();
  void fit();
  Line resting_on_peaks(double pace) const;
  double pace_of_hull();
  bool is_long() const;
  std::optional<Run> latest_run_below(const Line& line) const;
  void settle_speed();

  std::vector<Peak> peaks_;
  std::vector<std::size_t> hull_;
  Peak best_;  ///< Of the tenth of a second that is under way.
  StreamTime tenth_began_;
  Line line_;
  bool pace_is_fitted_ = false;  ///< To these peaks, and not kept from earlier ones.
  Duration scatter_ = std::chrono::milliseconds{3};
  double speed_ = 1;
  std::optional<double> told_speed_;
};

}  // namespace tactus
