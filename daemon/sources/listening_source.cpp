// Live audio: what the follower hears. A song position is the input's own time.
#include <tactus/error.hpp>

#include "daemon/detection/follower.hpp"
#include "daemon/sources/halt.hpp"
#include "daemon/sources/makers.hpp"

namespace tactus {
namespace {

class ListeningSource final : public Source {
 public:
  explicit ListeningSource(const SourceStart& start)
      : schedule_(start.schedule), follower_(start.settings.listen), halt_(start.paused) {
    const Moment moment = schedule_.overtake(start.timing, {});
    origin_ = moment.time;
    has_input_ = origin_ <= start.timing.horizon.now;
    begin(Schedule::Start::jump, moment);
  }

  void check(const Order& order, const Horizon& /*horizon*/) const override {
    if (Halt::takes(order)) return;
    const std::string name(order.verb->name);
    if (!Follower::takes(order)) throw Error(name + " does not work while listening");
    // A correction is to the beats as they are being predicted.
    if (order.at != At::once)
      throw Error(name + " cannot wait for a " + std::string(to_string(order.at)) + " while listening");
  }

  void obey(const verb::Any& value, const Timing& timing) override {
    const auto moment = halt_.obey(value, schedule_, timing);
    if (!moment) follower_.obey(value, position_of(timing.horizon.now), timing.age);
    publish(moment ? moment->time : timing.horizon.now, timing.horizon.now);
  }

  void advance(const Horizon& horizon) override {
    // The sound before it plays up to its line.
    has_input_ = has_input_ || horizon.now >= origin_;
    if (!has_input_ || horizon.now < advance_at_) return;
    advance_at_ = horizon.now + std::chrono::milliseconds{100};
    follower_.advance(position_of(horizon.now));
    publish(horizon.now, horizon.now);
  }

  void hear(const Estimate& estimate, StreamTime now) override {
    levels_ = estimate.levels;
    follower_.hear(estimate, position_of(now));
    publish(now, now);
  }

  void pin_phrase(std::int64_t bar) override { follower_.pin_phrase(bar); }

  SourceNeeds needs() const override { return {.input = has_input_ ? std::optional{origin_} : std::nullopt}; }
  SourceStatus status() const override {
    return {SourceKind::listen,
            {},
            SourceStatus::Input{follower_.confidence(), follower_.is_held(), levels_,
                                follower_.bar_confidence(), follower_.energy(), follower_.phrase_bar()}};
  }

 private:
  State state() const { return halt_.state().value_or(follower_.state()); }
  Position position_of(StreamTime time) const { return Position{time - origin_}; }

  void begin(Schedule::Start start, Moment moment) {
    schedule_.begin({.state = state(), .start = position_of(moment.time), .tempo = follower_.tempo()}, start,
                    moment);
  }

  /// A change of state is at `time`.
  void publish(StreamTime time, StreamTime now) {
    const Timeline& newest = schedule_.newest();
    if (state() != newest.state) {
      // The input ran on while the timeline was at rest.
      begin(newest.rate == 0 ? Schedule::Start::jump : Schedule::Start::carry_on, schedule_.moment_at(time));
    } else if (!halt_.state() && follower_.tempo() != newest.tempo) {
      schedule_.refine(follower_.tempo());
    }
    for (Cue& signal : follower_.take_signals()) {
      if (!halt_.state()) schedule_.fire(std::move(signal.id), std::move(signal.arguments), {{now}});
    }
  }

  Schedule& schedule_;
  Follower follower_;
  Halt halt_;
  StreamTime origin_;  ///< Of position 0.
  bool has_input_ = false;
  InputLevels levels_;
  StreamTime advance_at_;
};

}  // namespace

std::unique_ptr<Source> make_listening_source(const SourceStart& start) {
  return std::make_unique<ListeningSource>(start);
}

}  // namespace tactus
