#include "daemon/engine/listening.hpp"

namespace tactus {
namespace {

Position position_of(StreamTime time) { return Position{time.time_since_epoch()}; }

}  // namespace

Listening::Listening(Schedule& schedule, const ListenSettings& settings, bool paused, StreamTime now)
    : schedule_(schedule), follower_(settings) {
  if (paused) halted_ = State::paused;
  publish(now);
}

void Listening::hear(const Estimate& estimate, StreamTime now) {
  levels_ = estimate.levels;
  follower_.hear(estimate, position_of(now));
  publish(now);
}

bool Listening::obey(const Command& command, const Horizon& horizon) {
  if (command.verb == "cue") {
    schedule_.fire(command, horizon);
    return true;
  }
  if (command.verb == "play") {
    halted_.reset();
  } else if (command.verb == "pause" || command.verb == "stop") {
    halted_ = command.verb == "pause" ? State::paused : State::stopped;
  } else if (!follower_.obey(command, position_of(horizon.now))) {
    return false;
  }
  publish(horizon.now);
  return true;
}

void Listening::advance(const Horizon& horizon) {
  if (horizon.now >= advance_at_) {
    advance_at_ = horizon.now + std::chrono::milliseconds{100};
    follower_.advance(position_of(horizon.now));
    publish(horizon.now);
  }
  schedule_.advance(horizon);
}

void Listening::publish(StreamTime now) {
  const bool first = schedule_.history().empty();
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
