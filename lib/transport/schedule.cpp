#include "lib/transport/schedule.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/chart/cue_size.hpp"
#include "lib/timeline/event_cursor.hpp"
#include "lib/transport/arguments.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// A waiting change is made this long before it must be, in case the timer is late.
constexpr Duration timer_slack = 50ms;

std::optional<Position> line_at_or_after(const TempoMap& map, At at, Position position) {
  auto beat = first_tick_from(map, {1, 1}, position);
  if (!beat) return std::nullopt;
  const BeatPlace place = map.place_of(*beat);
  if (at == At::bar && place.beat_in_bar > 0) *beat += place.beats_in_bar - place.beat_in_bar;
  return map.position_at(Beats{static_cast<double>(*beat)});
}

}  // namespace

Schedule::Schedule(std::shared_ptr<const std::vector<Division>> divisions, Duration kept_past)
    : divisions_(std::move(divisions)), kept_past_(kept_past) {
  due_.reserve(max_waiting);
  timelines_.reserve(max_timelines + max_waiting);
  playbacks_.reserve(max_timelines + max_waiting);
}

Schedule::Moment Schedule::moment_at(StreamTime time) const {
  if (timelines_.empty()) return {time};
  const StreamTime begins = playbacks_.back().begins;
  time = std::max(time, begins);
  return {time, newest().rate > 0 ? scaled(time - begins, newest().speed) : Duration{}, newest().epoch};
}

Schedule::Moment Schedule::moment_after(Duration run) const {
  return {playbacks_.back().begins + scaled(run, 1 / newest().speed), run, newest().epoch};
}

Position Schedule::position_at(Moment moment) const {
  const Timeline& timeline = newest();
  const Position position = timeline.place_after(moment.run).position;
  return timeline.end && !timeline.loop ? std::min(position, *timeline.end) : position;
}

void Schedule::begin(Timeline timeline, Moment moment, std::shared_ptr<const Sound> sound) {
  timeline.epoch = timelines_.empty() ? 1 : newest().epoch + 1;
  timeline.previous_run = moment.run;
  timeline.divisions = divisions_;
  timelines_.push_back(std::move(timeline));
  playbacks_.push_back({moment.time, std::move(sound)});
  place_on_clock(timelines_.size() - 1);
  urgent_revision_ = revision_;
}

void Schedule::refine(std::shared_ptr<const TempoMap> tempo) {
  timelines_.back().tempo = std::move(tempo);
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
  timeline.rate = moving ? timeline.speed / (1 + clock_.drift) : 0;
  timeline.revision = ++revision_;
}

void Schedule::check_room(const Horizon& horizon) const {
  const auto pending =
      std::ranges::count_if(playbacks_, [&](const Playback& p) { return p.begins > horizon.now; });
  if (static_cast<std::size_t>(pending) + waiting_.size() >= max_waiting) {
    throw Error("too many commands are waiting to take effect (at most " + std::to_string(max_waiting) + ")");
  }
}

void Schedule::when(At at, const Horizon& horizon, Duration delay, Change change) {
  check_room(horizon);
  if (at == At::once || timelines_.empty() || !is_ticking(newest().state)) {
    change(moment_at(horizon.now + delay));
  } else {
    waiting_.push_back({at, horizon.now + horizon.lead, std::move(change)});
  }
  advance(horizon);
}

void Schedule::fire(const Command& command, const Horizon& horizon) {
  LiveCue cue{.id = text_argument(command, 0, "an id")};
  cue.arguments.assign(command.arguments.begin() + 1, command.arguments.end());
  check_cue_size(cue.id, cue.arguments);
  const bool at_once = command.at == At::once || !is_ticking(newest().state);
  when(command.at, horizon, {}, [this, cue, at_once, now = horizon.now](Moment moment) mutable {
    cue.serial = next_cue_serial();
    cue.time = clock_.forward(at_once ? now : moment.time);
    if (!cues_.empty()) cue.time = std::max(cue.time, cues_.back().time);
    if (cues_.size() == kept_cues) cues_.pop_front();
    cues_.push_back(std::move(cue));
  });
}

std::optional<Schedule::Moment> Schedule::line_from(At at, StreamTime time) const {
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

std::optional<Schedule::Moment> Schedule::next_line() const {
  std::optional<Moment> first;
  for (const Waiting& waiting : waiting_) {
    const auto line = line_from(waiting.at, waiting.earliest);
    if (line && (!first || line->time < first->time)) first = line;
  }
  return first;
}

void Schedule::advance(const Horizon& horizon) {
  lead_ = horizon.lead;
  // A line that the sound card has already been given, after a stall, is missed: wait for the next.
  for (Waiting& waiting : waiting_) {
    const auto line = line_from(waiting.at, waiting.earliest);
    if (line && horizon.next_buffer > Duration{} && line->time < horizon.now + horizon.next_buffer) {
      waiting.earliest = horizon.now + horizon.lead;
    }
  }
  for (auto line = next_line(); line && line->time <= horizon.now + lead_ + timer_slack; line = next_line()) {
    // Changes for one line all take effect on it, though the first may move the song off every line.
    due_.clear();
    for (auto waiting = waiting_.begin(); waiting != waiting_.end();) {
      if (line_from(waiting->at, waiting->earliest)->time == line->time) {
        due_.push_back(std::move(waiting->change));
        waiting = waiting_.erase(waiting);
      } else {
        ++waiting;
      }
    }
    for (const Change& change : due_) change(line->epoch == newest().epoch ? *line : moment_at(line->time));
  }
  due_.clear();

  std::ptrdiff_t old = 0;
  while (old + 1 < std::ssize(playbacks_) && playbacks_[old + 1].begins <= horizon.now &&
         (playbacks_[old + 1].begins < horizon.now - kept_past_ || playbacks_.size() - old > max_timelines)) {
    ++old;
  }
  timelines_.erase(timelines_.begin(), timelines_.begin() + old);
  playbacks_.erase(playbacks_.begin(), playbacks_.begin() + old);
}

std::optional<StreamTime> Schedule::next_wake() const {
  const auto line = next_line();
  return line ? std::optional{line->time - lead_ - timer_slack} : std::nullopt;
}

}  // namespace tactus
