#include "lib/chase/chase.hpp"

#include <algorithm>
#include <utility>

#include "lib/chase/landing.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// A position that is worked out from two clocks can step back by this much.
constexpr Duration wobble = 20ms;
/// The timeline waits for a player that is this far behind it, and goes back to one that is further.
constexpr Duration longest_wait = 450ms;
/// A first report that is this near to the timeline is no jump.
constexpr Duration near_enough = 250ms;
/// A stall that lasts longer is a pause, and not an underrun.
constexpr Duration longest_stall = 150ms;
/// Two beats that sound this close are the two sides of a loop's seam.
constexpr Duration one_moment = 60ms;

}  // namespace

void Chase::report(const PlayerReport& report, StreamTime time, StreamTime given) {
  given_ = given;
  if ((latest_ && time < heard_) || (!leads() && !take_over(report.position, time))) return;
  const bool paused = report.speed == 0.0;
  if (!paused) envelope_.tell_speed(time, report.speed);
  lost_ = false;
  reached_ = std::max(reached_, base_ + schedule_.moment_at(given).run);

  const bool starts = std::exchange(said_paused_, paused) && report.speed > 0.0;
  if (starts && latest_ && is_reachable(report.position - latest_->position + wobble, time - heard_))
    await_sound(time);
  // A player that has just started somewhere may be a little past that place already.
  const Duration overshoot = starts ? std::clamp(time - heard_, {}, longest_stall) + wobble : Duration{};
  if (!latest_) {
    meet({time, report.position}, overshoot);
  } else if (report.position > latest_->position || report.position < latest_->position - wobble) {
    move({time, report.position}, time - heard_, paused, overshoot);
  }
  if (starts) await_sound(time);
  heard_ = time;
  stand(time, paused);
}

/// False while the reports are from before the verb that began the newest epoch.
bool Chase::take_over(Position position, StreamTime time) {
  const StreamTime begins = schedule_.playbacks().back().begins;
  const bool goes_on = latest_ && position >= latest_->position && position - latest_->position < near_enough;
  if (begins > std::max(time, given_) || (goes_on && time - begins < longest_stall && newest().jump))
    return false;
  epoch_ = newest().epoch;
  loop_ = newest().loop;
  end_ = newest().chart && newest().chart->length ? newest().end : std::nullopt;
  reached_ = base_ = newest().start;
  laps_ = {};
  latest_.reset();
  rewound_from_.reset();
  suspected_.reset();
  at_seam_since_.reset();
  return true;
}

/// A player that says that it has started is in its first buffer. Presses count, and events wait.
void Chase::await_sound(StreamTime time) {
  if (newest().state == State::playing || has_ended()) return;
  latest_->time = time;
  unsure_ = true;
  hold(cut(base_));
}

/// The first report.
void Chase::meet(Sighting seen, Duration overshoot) {
  const Position ours = base_ + schedule_.moment_at(seen.time).run;
  envelope_.restart(seen.time, ours);
  laps_ = laps_for(seen);
  latest_ = seen;
  const bool near = std::chrono::abs(seen.position + laps_ - ours) <= near_enough;
  envelope_.restart(seen.time, seen.position + laps_);
  unsure_ = true;
  if (newest().state != State::playing) {
    if (!near) rest_at(landing_of(newest(), seen.position, overshoot));
  } else if (near) {
    seen.position == Position{} ? hold(cut(base_)) : run();
  } else if (seen.position == Position{}) {
    rest_at(seen.position);
  } else {
    // It jumps from where the timeline has got to by itself.
    envelope_.restart(seen.time, ours);
    latest_->position = ours - laps_ - Duration{1};
    land(seen, {});
    latest_ = seen;
  }
}

/// After any report: the player has been at its latest position since it was first seen there.
void Chase::stand(StreamTime time, bool paused) {
  if (newest().state != State::playing || is_running_out()) return;
  const Duration stall = time - latest_->time - patience_.get();
  if (stall <= Duration{} && !paused) return;
  if (stall <= longest_stall && !paused) {
    if (newest().rate > 0) hold(cut(latest_->position + laps_));
  } else if (!rewound_from_) {
    carry_on(State::paused, cut(latest_->position + laps_));
    if (base_ - (latest_->position + laps_) > longest_wait)
      begin(State::paused, latest_->position, Start::regrid, cut(base_));
  } else if (const auto& chart = newest().chart;
             !end_ && chart && last_event(*chart).value_or(Position::max()) <= *rewound_from_) {
    // A player that stops after the last note has played its song.
    end_ = schedule_.position_at(cut(base_));
    carry_on(State::playing, cut(base_));
    carry_on(State::stopped, schedule_.moment_after({}));
    end_.reset();
  } else {
    rest_at(Position{});
  }
}

void Chase::move(Sighting seen, Duration wait, bool paused, Duration overshoot) {
  const bool playing = newest().state == State::playing;
  const Duration laps = playing ? laps_for(seen) : laps_;
  const Duration step = seen.position + laps - (latest_->position + laps_);
  const bool leaves_loop = newest().loop && seen.position > newest().loop->end + wobble;
  if (leaves_loop) loop_.reset();

  // However long its step, a report that only catches up with the envelope was stale before.
  const bool catches_up =
      playing && step > Duration{} && seen.position + laps <= envelope_.at(seen.time) + wobble;
  if (!rewound_from_ && !leaves_loop && (catches_up || is_reachable(step, wait)) && (playing || !paused)) {
    laps_ = laps;
    play_on(seen, wait);
  } else if (seen.position == Position{} && playing) {
    rewound_from_ = latest_->position;
    if (newest().rate > 0 && !is_running_out()) hold(cut(latest_->position + laps_));
  } else if (!paused && (playing || (rewound_from_ && is_reachable(step, wait)))) {
    land(seen, wait);
  } else if (playing || rewound_from_ || !is_reachable(step, wait) ||
             seen.position + laps_ > base_ + wobble) {
    rest_at(landing_of(newest(), seen.position, overshoot));
  }
  latest_ = seen;
}

/// Whether playing can have taken the position so much further, `wait` after the report before.
bool Chase::is_reachable(Duration step, Duration wait) const {
  // The speed may have doubled meanwhile, and a slow player may have gone to any speed.
  const Duration time = wait + std::min<Duration>(wait, 500ms) + patience_.get();
  return step > Duration{} && step <= scaled(time, std::max(envelope_.pace(), 1.0)) + wobble;
}

/// What unrolls a report, which may be passes of the loop later than the one before.
Duration Chase::laps_for(Sighting seen) const {
  const std::optional<Loop>& loop = newest().loop;
  if (!loop || seen.position < loop->begin - wobble) return laps_;
  const Duration length = loop->end - loop->begin;
  const Duration behind = envelope_.at(seen.time) - (seen.position + laps_);
  return laps_ + length * std::max<std::int64_t>((behind + length / 2) / length, 0);
}

void Chase::play_on(Sighting seen, Duration wait) {
  const Position unrolled = seen.position + laps_;
  const Duration stood = heard_ - latest_->time;
  // A position that stood for long and then made up for it was only slow to show.
  const bool slipped = stood > patience_.usual() + 5ms && envelope_.at(seen.time) - unrolled > wait + wobble;
  // A player need not report while it is paused, so the line from before a pause says nothing.
  if (std::exchange(unsure_, false) || slipped || newest().state == State::paused) {
    envelope_.restart(seen.time, unrolled);
  } else {
    patience_.learn(stood, seen.time - latest_->time);
    envelope_.add(seen.time, unrolled, wait);
  }
  if (has_ended() || (at_seam_since_ && seen.position < newest().start)) return;
  if (base_ + schedule_.moment_at(seen.time).run - envelope_.at(seen.time) > longest_wait)
    begin(State::playing, seen.position, Start::regrid, cut(base_));
  run();
}

/// The player has jumped, and plays on.
void Chase::land(Sighting seen, Duration wait) {
  Position left = rewound_from_.value_or(latest_->position);
  const Duration reach =
      scaled(std::clamp(seen.time - latest_->time + wait, wobble, longest_stall), envelope_.pace());
  Position start = landing_of(newest(), seen.position, reach);
  if (std::exchange(rewound_from_, std::nullopt) && is_reachable(seen.position - Position{}, wait))
    start = {};
  if (const auto& loop = newest().loop; loop && !loop_ && seen.position - loop->end < near_enough) {
    start = loop->end;
    left = std::min(left, loop->end - Duration{1});
  }

  // Where the player left, as near as this report tells. No report has shown it on a beat just there.
  const StreamTime landed = seen.time - scaled(seen.position - start, 1 / envelope_.pace());
  const Position departure = envelope_.at(landed) - laps_;
  const TempoMap& map = *newest().tempo;
  const auto unheard =
      beat_between(map, std::max(departure - one_moment, left + Duration{1}), departure + one_moment);
  const bool on_seam = unheard && beat_between(map, start, start) && newest().state == State::playing;

  const Position surely = start < seen.position ? departure - std::min(wait, longest_stall) : left;
  const Position leaves =
      on_seam ? *unheard : std::clamp(surely, left + Duration{1}, left + reach + Duration{1});
  const Moment moment = cut(leaves + laps_);
  // Then that beat has been given, and stands for the one on which the player landed.
  const bool given = on_seam && base_ + moment.run > *unheard + laps_;
  const std::optional<Loop> loop =
      on_seam && start < *unheard ? std::optional{Loop{start, *unheard}} : std::nullopt;
  if (loop && loop == suspected_) {
    laps_ += loop->end - loop->begin;
    envelope_.add(seen.time, seen.position + laps_, wait);
  } else {
    envelope_.restart(seen.time, seen.position + laps_);
    unsure_ = true;
  }
  suspected_ = loop;
  begin(State::playing, given ? start + Duration{1} : start, Start::jump, moment,
        given ? std::optional{start} : std::nullopt);
  run();
}

void Chase::rest_at(Position position) {
  begin(position == Position{} ? State::stopped : State::paused, position, Start::jump, cut(base_));
  rewound_from_.reset();
  unsure_ = true;
}

bool Chase::has_ended() const { return newest().state == State::stopped && end_ && newest().start >= *end_; }

/// A player stops a little short of its song's end. The timeline goes on to that, with any cues past it.
bool Chase::is_running_out() const {
  const auto& chart = newest().chart;
  return end_ && chart && chart->length && !newest().loop &&
         rewound_from_.value_or(latest_->position) >= Position{*chart->length} - patience_.get() - wobble;
}

/// Where the player may go round without having said so. The events there wait for a report that settles it.
std::optional<Position> Chase::seam() const {
  if (newest().loop) return std::nullopt;
  if (suspected_ && newest().start < suspected_->end) return suspected_->end;
  if (end_ && newest().start < Position{*newest().chart->length}) return Position{*newest().chart->length};
  return std::nullopt;
}

void Chase::advance(const Horizon& horizon) {
  if (!leads() || newest().state != State::playing) return;
  if (at_seam_since_ && horizon.now - *at_seam_since_ > longest_stall &&
      (is_running_out() || heard_ < *at_seam_since_))
    run();
  const StreamTime gives_up = heard_ + coast_;
  const StreamTime soon = std::min(horizon.now + horizon.lead, gives_up);
  if (const auto position = seam(); position && newest().rate > 0) {
    if (const Moment moment = schedule_.moment_after(*position - newest().start); moment.time <= soon) {
      hold(moment);
      at_seam_since_ = moment.time;
      // Nothing was seen of the player for so long that there is no report to wait for.
      if (horizon.now - moment.time > longest_stall) run();
    }
  }
  if (end_ && !newest().loop && newest().rate > 0) {
    const Moment end = schedule_.moment_after(std::max(*end_ - newest().start, Duration{}));
    if (end.time <= horizon.now && (end.time <= gives_up || is_running_out()))
      return carry_on(State::stopped, end);
  }
  if (horizon.now < gives_up || is_running_out()) return;
  carry_on(State::paused, schedule_.moment_at(gives_up));
  lost_ = true;
}

/// When the epoch before the newest has run its course.
StreamTime Chase::earliest_beginning() const {
  const std::size_t count = schedule_.history().size();
  if (count < 2) return given_;
  const Schedule::Playback& before = schedule_.playbacks()[count - 2];
  return before.begins + (schedule_.history()[count - 2].rate > 0
                              ? scaled(newest().previous_run, 1 / before.pace)
                              : Duration{});
}

/// Where to end the newest epoch: at that position, or just past the events that have been given.
Moment Chase::cut(Position unrolled) {
  const Schedule::Playback& playback = schedule_.playbacks().back();
  const bool has_begun = playback.begins <= given_;
  if (!has_begun && (newest().rate == 0 || std::max(unrolled, reached_) <= base_))
    schedule_.steer(std::clamp(earliest_beginning(), given_, playback.begins), playback.pace, true);
  if (newest().rate == 0) return schedule_.moment_at(given_);
  const Duration given = has_begun || reached_ > base_ ? reached_ - base_ + Duration{1} : Duration{};
  return schedule_.moment_after(std::max(given, unrolled - base_));
}

void Chase::begin(State state, Position position, Start start, Moment moment, std::optional<Position> entry) {
  base_ = start == Start::carry_on ? base_ + moment.run : position + laps_;
  reached_ = base_;
  schedule_.begin({.state = state,
                   .start = position,
                   .speed = envelope_.speed(),
                   .loop = loop_ && position < loop_->end ? loop_ : std::nullopt,
                   .end = end_,
                   .entry = entry,
                   .tempo = newest().tempo,
                   .chart = newest().chart,
                   .track = newest().track},
                  start, moment);
  epoch_ = newest().epoch;
  at_seam_since_.reset();
}

void Chase::carry_on(State state, Moment moment) {
  begin(state, schedule_.position_at(moment), Start::carry_on, moment);
}

void Chase::hold(Moment moment) {
  carry_on(State::playing, moment);
  schedule_.steer(moment.time, 0, true);
}

/// Puts the timeline on the envelope.
void Chase::run() {
  if (suspected_ && latest_->position >= suspected_->end && newest().start == suspected_->end)
    suspected_.reset();
  // At a lower speed the player has yet to reach the timeline, which must not run on meanwhile.
  if (newest().rate > 0 && envelope_.speed() < newest().speed) hold(cut(base_));
  if (newest().rate == 0 || newest().speed != envelope_.speed() || newest().end != end_)
    carry_on(State::playing, cut(base_));
  const Schedule::Playback& playback = schedule_.playbacks().back();
  const Duration error =
      std::chrono::abs(base_ + scaled(given_ - playback.begins, playback.pace) - envelope_.at(given_));
  if (error > 100us) schedule_.steer(envelope_.time_of(base_), envelope_.pace(), error > 500us);
}

}  // namespace tactus
