#pragma once

#include "lib/transport/schedule.hpp"

namespace tactus {

/// The Link session at one moment.
struct LinkReading {
  DaemonTime time;
  std::size_t peers = 0;
  Bpm bpm;
  Quarters beat;  ///< A whole number of bars on the peers' bar lines.
};

/// Puts the tempo and phase of Link peers on a schedule. Pure logic.
class LinkFollowing {
 public:
  /// Begins an epoch, `listening`. The schedule must outlive this.
  LinkFollowing(Schedule& schedule, Meter meter, bool paused, StreamTime now);

  void read(const LinkReading& reading);
  /// False for a verb that does not work while following. Throws `Error`.
  bool obey(const Command& command, const Horizon& horizon);

 private:
  void begin(bool jump, StreamTime now);
  Position position_of(StreamTime time) const { return Position{time - origin_}; }

  Schedule& schedule_;
  Meter meter_;
  StreamTime origin_;
  State state_ = State::listening;
  std::optional<State> halted_;
  std::shared_ptr<const TempoMap> map_;
  double bars_ahead_ =
      0;  ///< How many quarters our count is ahead of Link's: whole bars, so that it only rises.
};

}  // namespace tactus
