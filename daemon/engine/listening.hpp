#pragma once

#include "daemon/detect/follower.hpp"
#include "lib/transport/schedule.hpp"

namespace tactus {

/// Puts what the follower hears on a schedule. A song position is the input stream's own time. Pure logic.
class Listening {
 public:
  /// Begins the schedule's first epoch. The schedule must outlive this.
  Listening(Schedule& schedule, const ListenSettings& settings, bool paused, StreamTime now);

  void hear(const Estimate& estimate, StreamTime now);
  /// False for a verb that does not work while listening. Throws `Error`.
  bool obey(const Command& command, const Horizon& horizon);
  void advance(const Horizon& horizon);

  double confidence() const { return follower_.confidence(); }
  const InputLevels& levels() const { return levels_; }

 private:
  void publish(StreamTime now);

  Schedule& schedule_;
  Follower follower_;
  std::optional<State> halted_;  ///< Paused or stopped: it follows the music, and publishes none of it.
  InputLevels levels_;
  StreamTime advance_at_;
};

}  // namespace tactus
