// Live audio: the song that is recognised in it, or else what the follower hears. For that, a song position
// is the input's own time.
#include <tactus/error.hpp>

#include <utility>

#include "daemon/detection/follower.hpp"
#include "daemon/sources/halt.hpp"
#include "daemon/sources/makers.hpp"
#include "daemon/sources/recognised_song.hpp"

namespace tactus {
namespace {

class ListeningSource final : public Source {
 public:
  explicit ListeningSource(const SourceStart& start)
      : schedule_(start.schedule),
        follower_(start.settings.listen),
        song_(start.schedule, start.songs),
        halt_(start.paused) {
    const Moment moment = schedule_.overtake(start.timing, {});
    origin_ = moment.time;
    has_input_ = origin_ <= start.timing.horizon.now;
    begin(Schedule::Start::jump, moment);
  }

  void check(const Order& order, const Horizon& /*horizon*/) const override {
    if (Halt::takes(order)) return;
    const std::string name(order.verb->name);
    if (order.is<verb::RejectSong>()) return;
    if (!Follower::takes(order)) throw Error(name + " does not work while listening");
    if (song_.leads() && !order.is<verb::SetBpmRange>() && !order.is<verb::DropCorrections>())
      throw Error(name + " does not work while a recognised song gives the beat: send reject first");
    // A correction is to the beats as they are being predicted.
    if (order.at != At::once)
      throw Error(name + " cannot wait for a " + std::string(to_string(order.at)) + " while listening");
  }

  void obey(const verb::Any& value, const Timing& timing) override {
    if (std::holds_alternative<verb::RejectSong>(value)) {
      song_.reject(timing.horizon.now);
      return follow_song(timing.horizon);
    }
    if (std::holds_alternative<verb::DropCorrections>(value)) {
      song_.forgive();
      song_phrase_.reset();
    }
    const auto moment = halt_.obey(value, schedule_, timing);
    if (!moment) follower_.obey(value, position_of(timing.horizon.now), timing.age);
    if (halt_.state()) song_.let_go();
    publish(moment ? moment->time : timing.horizon.now, timing.horizon.now);
  }

  void advance(const Horizon& horizon) override {
    // The sound before it plays up to its line.
    has_input_ = has_input_ || horizon.now >= origin_;
    follow_song(horizon);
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

  void recognise(const Recognition& heard, const SongRequest* song, const Horizon& horizon) override {
    song_.hear(heard.match, song, origin_ + heard.heard.time_since_epoch());
    follow_song(horizon);
  }

  void pin_phrase(std::int64_t bar) override {
    if (sounding_) {
      song_phrase_ = bar;
    } else {
      follower_.pin_phrase(bar);
    }
  }

  SourceNeeds needs() const override {
    return {.input = has_input_ ? std::optional{origin_} : std::nullopt, .rejected = song_.rejected()};
  }
  SourceStatus status() const override {
    SourceStatus::Input input =
        sounding_
            ? SourceStatus::Input{1, false, levels_, 1, follower_.energy(), song_phrase_}
            : SourceStatus::Input{follower_.confidence(),     follower_.is_held(), levels_,
                                  follower_.bar_confidence(), follower_.energy(),  follower_.phrase_bar()};
    input.corrections = sounding_ ? Corrections{.phrase = song_phrase_.has_value()} : follower_.corrections();
    input.corrections.rejected = song_.rejected().size();
    return {.kind = SourceKind::listen,
            .input = input,
            .recognised = song_.certainty(),
            .held_back_cues = song_.held_back_cues()};
  }

 private:
  void follow_song(const Horizon& horizon) {
    if (const auto moment = halt_.state() ? std::nullopt : song_.advance(horizon))
      begin(Schedule::Start::jump, *moment);
    // What outputs are told beside the timeline must fit the epoch that they are in.
    const Chart* sounding =
        timeline_at(schedule_.history(), schedule_.clock().forward(horizon.now)).chart.get();
    if (std::exchange(sounding_, sounding) != sounding) song_phrase_.reset();
  }

  State state() const { return halt_.state().value_or(follower_.state()); }
  Position position_of(StreamTime time) const { return Position{time - origin_}; }

  void begin(Schedule::Start start, Moment moment) {
    schedule_.begin({.state = state(), .start = position_of(moment.time), .tempo = follower_.tempo()}, start,
                    moment);
  }

  /// A change of state is at `time`.
  void publish(StreamTime time, StreamTime now) {
    const Timeline& newest = schedule_.newest();
    if (song_.leads()) {
      // Its chart has the signals.
      follower_.take_signals();
    } else if (state() != newest.state) {
      // The input ran on while the timeline was at rest.
      begin(newest.rate == 0 || newest.chart ? Schedule::Start::jump : Schedule::Start::carry_on,
            schedule_.moment_at(time));
    } else if (!halt_.state() && follower_.tempo() != newest.tempo) {
      schedule_.refine(follower_.tempo());
    }
    for (Cue& signal : follower_.take_signals()) {
      if (!halt_.state()) schedule_.fire(std::move(signal.id), std::move(signal.arguments), {{now}});
    }
  }

  Schedule& schedule_;
  Follower follower_;
  RecognisedSong song_;
  const Chart* sounding_ = nullptr;  ///< Of the epoch that is under way. It is only compared.
  std::optional<std::int64_t> song_phrase_;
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
