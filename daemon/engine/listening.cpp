#include "daemon/engine/listening.hpp"

#include "daemon/engine/halt.hpp"

namespace tactus {

Listening::Listening(Schedule& schedule, const ListenSettings& settings, bool paused, StreamTime now)
    : schedule_(schedule), follower_(settings), origin_(now) {
  if (paused) halted_ = State::paused;
  publish(now, true);
}

void Listening::hear(const Estimate& estimate, StreamTime now) {
  levels_ = estimate.levels;
  follower_.hear(estimate, position_of(now));
  publish(now);
}

bool Listening::obey(const Command& command, const Horizon& horizon) {
  if (!obey_halt(command, halted_) && !follower_.obey(command, position_of(horizon.now), horizon.age))
    return false;
  publish(horizon.now);
  return true;
}

void Listening::advance(StreamTime now) {
  if (now < advance_at_) return;
  advance_at_ = now + std::chrono::milliseconds{100};
  follower_.advance(position_of(now));
  publish(now);
}

void Listening::publish(StreamTime now, bool first) {
  const State state = halted_.value_or(follower_.state());
  if (first || state != schedule_.newest().state) {
    const Schedule::Moment moment = schedule_.moment_at(now);
    // The input ran on while the timeline was at rest.
    const bool jump = first || schedule_.newest().rate == 0;
    schedule_.begin(
        {.state = state, .jump = jump, .start = position_of(moment.time), .tempo = follower_.tempo()},
        moment);
  } else if (!halted_ && follower_.tempo() != schedule_.newest().tempo) {
    schedule_.refine(follower_.tempo());
  }
}

}  // namespace tactus
