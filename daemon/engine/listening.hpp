#pragma once

#include "daemon/detection/follower.hpp"
#include "lib/transport/schedule.hpp"

namespace tactus {

/// Puts what the follower hears on a schedule. A song position is the input's own time. Pure logic.
class Listening {
 public:
  /// Begins an epoch, at position 0. The schedule must outlive this.
  Listening(Schedule& schedule, const ListenSettings& settings, bool paused, StreamTime now);

  void hear(const Estimate& estimate, StreamTime now);
  /// False for a verb that does not work while listening. Throws `Error`.
  bool obey(const Command& command, const Horizon& horizon);
  void advance(StreamTime now);

  /// The stream time of position 0.
  StreamTime origin() const { return origin_; }
  double confidence() const { return follower_.confidence(); }
  bool is_held() const { return follower_.is_held(); }
  const InputLevels& levels() const { return levels_; }

 private:
  void publish(StreamTime now, bool first = false);
  Position position_of(StreamTime time) const { return Position{time - origin_}; }

  Schedule& schedule_;
  Follower follower_;
  StreamTime origin_;
  std::optional<State> halted_;
  InputLevels levels_;
  StreamTime advance_at_;
};

}  // namespace tactus
