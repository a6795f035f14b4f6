#include "daemon/detection/follower.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <utility>

#include "daemon/detection/beat_schedule.hpp"
#include "daemon/detection/form/form.hpp"
#include "daemon/detection/presence.hpp"
#include "daemon/detection/steering.hpp"
#include "lib/time/text.hpp"

namespace tactus {

using namespace detect;
using namespace std::chrono_literals;

namespace {

/// Each beat is revised once, this long before it is due: a few input buffers before it must be settled.
constexpr Duration revision_lead = 120ms;
constexpr Duration input_timeout = 2500ms;
/// The bar line moves only at this confidence in the beat, or a new one would be in doubt too.
constexpr float clear_beat = 0.35F;

int wrapped(std::int64_t count, int size) { return static_cast<int>((count % size + size) % size); }

/// The tracker hears no eighths: 6/8 has two pulses, 4/8 two, and 7/8 seven in two bars.
std::optional<int> pulses_in_bar(std::optional<Meter> meter) {
  if (!meter) return std::nullopt;
  if (meter->unit < 8) return meter->beats;
  return meter->beats % 3 == 0 ? meter->beats / 3 : meter->beats / (meter->beats % 2 == 0 ? 2 : 1);
}

}  // namespace

struct Follower::Parts {
  explicit Parts(const ListenSettings& settings)
      : steering(settings.lowest, settings.highest), form(pulses_in_bar(settings.meter)) {}

  Presence presence;
  Steering steering;
  BeatSchedule schedule;
  Form form;
  State state = State::listening;
  Estimate latest;
  std::optional<Position> last_heard;
  std::int64_t revised = -1;  ///< The latest beat that has had its revision.
  BeatLine taps;
  std::optional<double> last_tap;

  /// Runs `change` on the presence, and forgets the music if that ends it.
  template <class Change>
  void update_presence(Change change) {
    const State before = presence.state();
    change();
    const State after = presence.state();
    const bool fell_silent = after == State::silent && before != State::silent;
    const bool ended = is_ticking(before) && !is_ticking(after);
    const bool kept = steering.is_manual() || steering.is_held();
    if (fell_silent ? ended || steering.is_held() : ended && !kept) steering.forget();
  }

  void update(Position now, bool corrected) {
    State next = presence.state();
    const bool held_apart = steering.is_held() && (next != State::locked || !steering.agrees());
    if (steering.is_manual() || held_apart) next = State::coasting;
    const bool was_ticking = is_ticking(std::exchange(state, next));
    if (!is_ticking(state)) {
      if (!was_ticking) return;
      schedule.stop(now);
      form.stop();
    } else if (!was_ticking) {
      const double first = steering.grid().first_from(to_seconds(now + settling_time) + 1e-6);
      const std::int64_t beat = schedule.start(now, at_seconds(first), steering.steady_bpm());
      revised = beat - 1;
      steering.take_change();
      count(beat, Form::Beats::start);
      form.start_phrases(*schedule.map());
    } else {
      revise(now, corrected);
    }
    if (state == State::locked) form.hear_music();
  }

  void revise(Position now, bool corrected) {
    const std::int64_t beat = schedule.open_beat(now);
    if (beat <= revised && !corrected) return;
    // After a jump in phase, a beat that would crowd the one before is left out.
    const Grid grid = steering.grid();
    const double earliest = std::max(to_seconds(now + settling_time) + 1e-6,
                                     to_seconds(schedule.time_of(beat - 1)) + 0.45 * grid.period);
    const Position planned = schedule.time_of(beat);
    Position time = at_seconds(grid.first_from(earliest));
    // A beat that is only just too late to move stays, and is not dropped.
    const double missed = to_seconds(time) - grid.period;
    if (std::abs(missed - to_seconds(planned)) < 0.2 * grid.period) time = planned;
    if (!corrected && std::min(time, planned) > now + revision_lead) return;

    const Bpm bpm = steering.steady_bpm();
    if (std::chrono::abs(time - planned) > 250us || bpm != schedule.map()->bpm_at(planned)) {
      schedule.move(now, time, bpm);
    }
    if (time > now + revision_lead) return;
    if (std::exchange(revised, beat) == beat) return;
    const Steering::Change change = steering.take_change();
    count(beat, change == Steering::Change::none  ? Form::Beats::carry_on
                : change == Steering::Change::cut ? Form::Beats::cut
                                                  : Form::Beats::corrected);
  }

  void count(std::int64_t beat, Form::Beats change) {
    form.align(beat, {to_seconds(schedule.time_of(beat)), steering.grid().period}, change, *schedule.map());
    const bool may_move =
        !steering.counts_bars() && steering.agrees() && latest.pulse.confidence > clear_beat;
    const BeatPlace published = schedule.map()->place_of(beat);
    if (const auto place = form.recount({published.beat_in_bar, published.meter.beats}, may_move))
      schedule.count(beat, place->beat, place->beats);
  }

  std::int64_t nearest_beat(Position now) const {
    return std::llround(schedule.map()->quarters_at(now).value);
  }

  void require_beat(const std::string& verb) const {
    if (!is_ticking(state)) throw Error(verb + " needs a beat, and there is none yet: tap one");
  }

  void tap(double now) {
    const double gap = last_tap ? now - *last_tap : 0;
    // A switch that bounces, or a message sent twice.
    if (last_tap && gap < 60 / fastest_bpm) return;
    if (!last_tap || gap > 2) {
      taps.restart(0.5);
    } else {
      if (taps.size() == 0 || std::abs(gap / taps.period() - 1) > 0.3) {
        taps.restart(gap);
        taps.add(*last_tap);
      }
      taps.add(now);
      if (taps.size() >= 4) steering.set({taps.latest(), taps.period()});
    }
    last_tap = now;
  }

  void scale(double factor, Position now) {
    const std::string verb = factor < 1 ? "double" : "halve";
    require_beat(verb);
    const double bpm = steering.steady_bpm().value / factor;
    if (bpm < slowest_bpm || bpm > fastest_bpm) {
      throw Error(verb + " would take the BPM outside 20 to 480");
    }
    const std::int64_t beat = nearest_beat(now);
    const Position pivot = schedule.time_of(beat - schedule.map()->place_of(beat).beat_in_bar % 2);
    steering.scale(factor, steering.grid().nearest(to_seconds(pivot)));
  }

  void mark_downbeat(std::optional<int> beats, Position now, double pressed) {
    require_beat("downbeat");
    const int beats_in_bar = beats.value_or(schedule.map()->place_of(nearest_beat(now)).meter.beats);
    // Midway between two ticks, the operator is saying that the ticks are on the off-beat.
    if (std::abs(steering.grid().nearest(pressed) - pressed) > 0.35 * steering.grid().period)
      steering.shift();
    steering.pin_bars();
    revise(now, true);
    const Grid grid = steering.grid();
    // Pressed a moment early, it still turns the coming beat into a downbeat.
    const std::int64_t beat = schedule.open_beat(now - settling_time);
    const auto since =
        std::llround((to_seconds(schedule.time_of(beat)) - grid.nearest(pressed)) / grid.period);
    schedule.count(beat, wrapped(since, beats_in_bar), beats_in_bar);
  }

  void set_bpm(Bpm bpm, Position now) {
    if (bpm.value < slowest_bpm || bpm.value > fastest_bpm)
      throw Error("bpm needs a BPM from 20 to 480 while listening, not " + number_text(bpm.value));
    steering.set({to_seconds(is_ticking(state) ? schedule.time_of(nearest_beat(now)) : now), 60 / bpm.value});
  }

  void obey(const verb::Any& value, Position now, Duration age) {
    std::visit(
        Overloaded{[&](const verb::Tap&) { tap(to_seconds(now - age)); },
                   [&](const verb::SetBpm& set) { set_bpm(set.bpm, now); },
                   [&](const verb::Downbeat& downbeat) {
                     mark_downbeat(downbeat.beats, now, to_seconds(now - age));
                   },
                   [&](const verb::ScaleTempo& tempo) { scale(1 / tempo.factor, now); },
                   [&](const verb::Shift&) {
                     require_beat("shift");
                     steering.shift();
                   },
                   [&](const verb::Nudge& nudge) {
                     require_beat("nudge");
                     steering.nudge(to_seconds(nudge.later));
                   },
                   [&](const verb::Hold& hold) {
                     if (hold.on) require_beat("hold");
                     steering.hold(hold.on);
                   },
                   [&](const verb::SetBpmRange& range) { steering.set_range(range.lowest, range.highest); },
                   [&](const verb::DropCorrections&) {
                     steering.release();
                     form.phrases().unpin();
                   },
                   [](const auto&) {}},
        value);
  }
};

Follower::Follower(const ListenSettings& settings) {
  if (!(settings.lowest.value >= 1 && settings.lowest <= settings.highest &&
        settings.highest.value <= 1000)) {
    throw Error("a BPM range must rise and lie within 1 to 1000, unlike " +
                number_text(settings.lowest.value) + "-" + number_text(settings.highest.value));
  }
  parts_ = std::make_unique<Parts>(settings);
}

Follower::~Follower() = default;

void Follower::hear(const Estimate& estimate, Position now) {
  Parts& p = *parts_;
  p.latest = estimate;
  p.last_heard = now;
  p.update_presence([&] { p.presence.hear(estimate, p.steering.allows(estimate.pulse.bpm)); });
  p.presence.state() == State::locked ? p.steering.follow(estimate) : p.steering.miss(estimate.pulse);
  p.form.hear(estimate, *p.schedule.map());
  p.update(now, false);
}

void Follower::advance(Position now) {
  Parts& p = *parts_;
  if (!p.last_heard) p.last_heard = now;
  if (now - *p.last_heard > input_timeout) {
    p.latest = {};
    p.update_presence([&] { p.presence.lose_input(); });
  }
  p.update(now, false);
}

bool Follower::takes(const Order& order) {
  return order.is<verb::Tap>() || order.is<verb::SetBpm>() || order.is<verb::Downbeat>() ||
         order.is<verb::ScaleTempo>() || order.is<verb::Shift>() || order.is<verb::Nudge>() ||
         order.is<verb::Hold>() || order.is<verb::SetBpmRange>() || order.is<verb::DropCorrections>();
}

void Follower::obey(const verb::Any& value, Position now, Duration age) {
  parts_->obey(value, now, age);
  parts_->update(now, true);
}

State Follower::state() const { return parts_->state; }
std::shared_ptr<const TempoMap> Follower::tempo() const { return parts_->schedule.map(); }
double Follower::confidence() const { return parts_->latest.pulse.confidence; }

double Follower::bar_confidence() const {
  if (!is_ticking(parts_->state)) return 0;
  return parts_->steering.counts_bars() ? 1 : std::min(parts_->form.bar_confidence(), 0.99);
}

std::int64_t Follower::phrase_bar() const { return parts_->form.phrases().first_bar(); }
void Follower::pin_phrase(std::int64_t bar) { parts_->form.phrases().pin(bar); }
double Follower::energy() const { return parts_->form.energy(); }
std::vector<Cue> Follower::take_signals() { return parts_->form.take_signals(); }
bool Follower::is_held() const { return parts_->steering.is_held(); }

Corrections Follower::corrections() const {
  Corrections made = parts_->steering.corrections();
  made.phrase = parts_->form.phrases().is_pinned();
  return made;
}

}  // namespace tactus
