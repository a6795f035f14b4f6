#include "lib/transport/schedule.hpp"

#include <algorithm>

#include "lib/timeline/ticks.hpp"

namespace tactus {
namespace {

Position position_after(const Timeline& timeline, Duration run) {
  const Position position = timeline.place_after(run).position;
  return timeline.end && !timeline.loop ? std::min(position, *timeline.end) : position;
}

}  // namespace

std::optional<Position> line_at_or_after(const TempoMap& map, At at, Position position) {
  auto beat = first_tick_from(map, {1, 1}, position);
  if (!beat) return std::nullopt;
  const BeatPlace place = map.place_of(*beat);
  if (at == At::bar && place.beat_in_bar > 0) *beat += place.beats_in_bar - place.beat_in_bar;
  return map.position_at(Beats{static_cast<double>(*beat)});
}

Schedule::Schedule(std::shared_ptr<const std::vector<Division>> divisions, Duration kept_past)
    : divisions_(std::move(divisions)), kept_past_(kept_past) {
  timelines_.reserve(max_timelines + max_waiting);
  playbacks_.reserve(max_timelines + max_waiting);
  first_revisions_.reserve(max_timelines + max_waiting);
}

Schedule Schedule::sketch() const {
  Schedule sketch;
  sketch.clock_ = clock_;
  sketch.timelines_.push_back(newest());
  sketch.playbacks_.push_back(playbacks_.back());
  sketch.first_revisions_.push_back(0);
  return sketch;
}

std::size_t Schedule::pending(StreamTime now) const {
  const auto begun = std::find_if(playbacks_.rbegin(), playbacks_.rend(),
                                  [now](const Playback& playback) { return playback.begins <= now; });
  return static_cast<std::size_t>(begun - playbacks_.rbegin());
}

Moment Schedule::moment_at(StreamTime time) const {
  if (timelines_.empty()) return {time};
  const StreamTime begins = playbacks_.back().begins;
  time = std::max(time, begins);
  return {time, newest().rate > 0 ? scaled(time - begins, playbacks_.back().pace) : Duration{},
          newest().epoch};
}

Moment Schedule::moment_of(const Timing& timing, Duration delay) const {
  if (!timing.line) return moment_at(timing.horizon.now + delay);
  // Another change on the same line may have begun an epoch there.
  return timing.line->epoch == newest().epoch ? *timing.line : moment_at(timing.line->time);
}

Moment Schedule::overtake(const Timing& timing, Duration delay) {
  if (timing.line) return moment_of(timing, delay);
  const StreamTime time = timing.horizon.now + delay;
  for (std::size_t i = timelines_.size() - pending(time); i < timelines_.size(); ++i) {
    playbacks_[i].begins = time;
    if (i > 0) {
      Timeline& timeline = timelines_[i];
      const Timeline& before = timelines_[i - 1];
      timeline.previous_run =
          before.rate > 0 ? scaled(time - playbacks_[i - 1].begins, playbacks_[i - 1].pace) : Duration{};
      if (timeline.leg == before.leg) {
        timeline.start = position_after(before, timeline.previous_run);
        if (timeline.loop && timeline.start >= timeline.loop->end) timeline.loop.reset();
        // Its own count-in led to a place that the music has not reached.
        timeline.entry.reset();
        timeline.go_on_from(before);
      }
    }
    place_on_clock(i);
    urgent_revision_ = revision_;
  }
  return moment_at(time);
}

Moment Schedule::moment_after(Duration run) const {
  const Playback& playback = playbacks_.back();
  // Music that is held up reaches nothing.
  const Duration wait = playback.pace > 0 ? scaled(run, 1 / playback.pace) : longest_duration;
  return {playback.begins + wait, run, newest().epoch};
}

Position Schedule::position_at(Moment moment) const { return position_after(newest(), moment.run); }

std::optional<Moment> Schedule::line_from(At at, StreamTime time) const {
  const Timeline& timeline = newest();
  if (!is_ticking(timeline.state)) return std::nullopt;
  const Moment from = moment_at(time);
  LoopPlace place = timeline.place_after(from.run);
  const auto line = line_at_or_after(*timeline.tempo, at, place.position);
  if (!line) return from;
  place.position = *line;
  // The end of a loop or of the song counts as a line.
  if (timeline.loop || timeline.end) {
    place.position = std::min(place.position, timeline.loop ? timeline.loop->end : *timeline.end);
  }
  return moment_after(std::max(timeline.run_to(place), Duration{}));
}

void Schedule::begin(Timeline timeline, Start start, Moment moment, std::shared_ptr<const Sound> sound) {
  timeline.leg = timeline.epoch = timelines_.empty() ? 1 : newest().epoch + 1;
  timeline.jump = start != Start::carry_on;
  timeline.previous_run = moment.run;
  timeline.divisions = divisions_;
  if (start != Start::jump && !timelines_.empty()) timeline.go_on_from(newest());
  timelines_.push_back(std::move(timeline));
  playbacks_.push_back({moment.time, std::move(sound), newest().speed});
  place_on_clock(timelines_.size() - 1);
  first_revisions_.push_back(urgent_revision_ = revision_);
}

void Schedule::refine(std::shared_ptr<const TempoMap> tempo) {
  timelines_.back().tempo = std::move(tempo);
  urgent_revision_ = timelines_.back().revision = ++revision_;
}

void Schedule::steer(StreamTime begins, double pace, bool urgent) {
  playbacks_.back().begins = begins;
  playbacks_.back().pace = pace;
  place_on_clock(timelines_.size() - 1);
  if (urgent) urgent_revision_ = revision_;
}

void Schedule::foresee(std::vector<Turn> turns) {
  auto& known = timelines_.back().turns;
  if (known ? *known == turns : turns.empty()) return;
  known = turns.empty() ? nullptr : std::make_shared<const std::vector<Turn>>(std::move(turns));
  urgent_revision_ = timelines_.back().revision = ++revision_;
}

void Schedule::set_divisions(std::shared_ptr<const std::vector<Division>> divisions) {
  timelines_.back().divisions = divisions_ = std::move(divisions);
  urgent_revision_ = timelines_.back().revision = ++revision_;
}

void Schedule::set_clock(const StreamLine& clock, StreamTime now, bool urgent) {
  clock_ = clock;
  for (std::size_t i = 0; i < timelines_.size(); ++i) {
    const bool over = i + 1 < timelines_.size() && playbacks_[i + 1].begins <= now;
    const bool at_rest = timelines_[i].rate == 0 && playbacks_[i].begins <= now;
    if (!over && !at_rest) place_on_clock(i);
  }
  if (urgent) urgent_revision_ = revision_;
}

void Schedule::place_on_clock(std::size_t index) {
  Timeline& timeline = timelines_[index];
  const bool moving = timeline.state != State::stopped && timeline.state != State::paused;
  timeline.since = clock_.forward(playbacks_[index].begins);
  timeline.rate = moving ? playbacks_[index].pace / (1 + clock_.drift) : 0;
  timeline.revision = ++revision_;
}

void Schedule::fire(std::string id, std::vector<Argument> arguments, const Timing& timing) {
  DaemonTime time = clock_.forward(timing.line ? timing.line->time : timing.horizon.now);
  if (!cues_.empty()) time = std::max(time, cues_.back().time);
  cues_.push_back({next_cue_serial(), time, std::move(id), std::move(arguments)});
  if (cues_.size() > kept_cues) cues_.pop_front();
}

void Schedule::forget_past(StreamTime now, std::vector<std::shared_ptr<const void>>* unused) {
  std::ptrdiff_t old = 0;
  for (std::size_t i = 0; i + 1 < playbacks_.size() && playbacks_[i + 1].begins <= now; ++i) {
    if (unused && playbacks_[i].sound && playbacks_[i].sound != playbacks_.back().sound)
      unused->push_back(std::move(playbacks_[i].sound));
    if (playbacks_[i + 1].begins < now - kept_past_ || playbacks_.size() - i > max_timelines)
      forgotten_revision_ = first_revisions_[old++];
  }
  timelines_.erase(timelines_.begin(), timelines_.begin() + old);
  playbacks_.erase(playbacks_.begin(), playbacks_.begin() + old);
  first_revisions_.erase(first_revisions_.begin(), first_revisions_.begin() + old);
}

}  // namespace tactus
