#include "daemon/engine/link_following.hpp"

#include <utility>

#include "daemon/engine/halt.hpp"
#include "lib/time/grid.hpp"

namespace tactus {

LinkFollowing::LinkFollowing(Schedule& schedule, Meter meter, bool paused, StreamTime now)
    : schedule_(schedule),
      meter_(meter),
      origin_(schedule.moment_at(now).time),
      map_(std::make_shared<const TempoMap>(Bpm{}, meter)) {
  if (paused) halted_ = State::paused;
  begin(true, now);
}

void LinkFollowing::read(const LinkReading& reading) {
  constexpr double worth_refining_seconds = 50e-6;
  constexpr double jump_quarters = 0.25;
  const StreamTime now = schedule_.clock().backward(reading.time);
  if (reading.peers == 0) {
    // The show goes on at the last tempo.
    if (state_ != State::locked) return;
    state_ = State::coasting;
    return begin(false, now);
  }

  const Position position = position_of(now);
  const double ours = state_ == State::listening ? 0 : map_->quarters_at(position).value;
  const double error = reading.beat.value + bars_ahead_ - ours;
  const bool jump = state_ == State::listening || std::abs(error) > jump_quarters;
  const double bar = grid::bar_length(meter_).value;
  if (jump) bars_ahead_ = std::ceil((ours - reading.beat.value) / bar) * bar;
  const bool moved = jump || reading.bpm != map_->bpm_at(position) ||
                     std::abs(error) * 60 / reading.bpm.value > worth_refining_seconds;
  if (moved) {
    map_ = std::make_shared<const TempoMap>(map_of(
        {{position, {reading.beat.value + bars_ahead_}, reading.bpm}}, {meter_segments(*map_).front()}));
  }
  if (std::exchange(state_, State::locked) != State::locked || jump) {
    begin(jump, now);
  } else if (moved && !halted_) {
    schedule_.refine(map_);
  }
}

bool LinkFollowing::obey(const Command& command, const Horizon& horizon) {
  const auto before = halted_;
  if (!obey_halt(command, halted_)) return false;
  if (halted_ != before) begin(true, horizon.now);
  return true;
}

void LinkFollowing::begin(bool jump, StreamTime now) {
  const Schedule::Moment moment = schedule_.moment_at(now);
  schedule_.begin(
      {.state = halted_.value_or(state_), .jump = jump, .start = position_of(moment.time), .tempo = map_},
      moment);
}

}  // namespace tactus
