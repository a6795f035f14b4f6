#include "daemon/engine/listening.hpp"

namespace tactus {
namespace {

Position position_of(StreamTime time) { return Position{time.time_since_epoch()}; }

}  // namespace

Listening::Listening(Schedule& schedule, const ListenSettings& settings, StreamTime now)
    : schedule_(schedule), follower_(settings) {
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
  if (!follower_.obey(command, position_of(horizon.now))) return false;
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
  if (first || follower_.state() != schedule_.newest().state) {
    const Schedule::Moment moment = schedule_.moment_at(now);
    schedule_.begin({.state = follower_.state(),
                     .jump = first,
                     .start = position_of(moment.time),
                     .tempo = follower_.tempo()},
                    moment);
  } else if (follower_.tempo() != schedule_.newest().tempo) {
    schedule_.refine(follower_.tempo());
  }
}

}  // namespace tactus
