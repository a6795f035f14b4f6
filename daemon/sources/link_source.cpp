// The tempo and phase of Link peers.
#include <tactus/error.hpp>

#include <utility>

#include "daemon/sources/halt.hpp"
#include "daemon/sources/makers.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

class LinkSource final : public Source {
 public:
  explicit LinkSource(const SourceStart& start)
      : schedule_(start.schedule),
        meter_(start.settings.meter),
        halt_(start.paused),
        map_(std::make_shared<const TempoMap>(Bpm{}, meter_)) {
    const Duration delay = schedule_.history().empty() ? Duration{} : start.timing.horizon.next_buffer;
    const Moment moment = schedule_.overtake(start.timing, delay);
    origin_ = moment.time;
    schedule_.begin({.state = halt_.state().value_or(state_), .tempo = map_}, Schedule::Start::jump, moment);
  }

  void check(const Order& order, const Horizon& /*horizon*/) const override {
    if (!Halt::takes(order))
      throw Error(std::string(order.verb->name) + " does not work while following Link");
  }

  void obey(const verb::Any& value, const Timing& timing) override {
    const auto before = halt_.state();
    const auto moment = halt_.obey(value, schedule_, timing);
    if (halt_.state() != before) begin(true, moment->time);
  }

  void read_link(const LinkReading& reading) override {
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
    } else if (moved && !halt_.state()) {
      schedule_.refine(map_);
    }
  }

  SourceNeeds needs() const override { return {.link = grid::bar_length(meter_)}; }
  SourceStatus status() const override { return {SourceKind::link}; }

 private:
  Position position_of(StreamTime time) const { return Position{time - origin_}; }

  void begin(bool jump, StreamTime time) {
    const Moment moment = schedule_.moment_at(time);
    // The peers ran on while the timeline was at rest.
    schedule_.begin(
        {.state = halt_.state().value_or(state_), .start = position_of(moment.time), .tempo = map_},
        jump || halt_.state() ? Schedule::Start::jump : Schedule::Start::carry_on, moment);
  }

  Schedule& schedule_;
  Meter meter_;
  Halt halt_;
  StreamTime origin_;
  State state_ = State::listening;
  std::shared_ptr<const TempoMap> map_;
  /// How many quarters our count is ahead of Link's: whole bars, so that it only rises.
  double bars_ahead_ = 0;
};

}  // namespace

std::unique_ptr<Source> make_link_source(const SourceStart& start) {
  return std::make_unique<LinkSource>(start);
}

}  // namespace tactus
