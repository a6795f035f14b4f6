#include "daemon/engine/sound_planner.hpp"

#include <algorithm>
#include <utility>

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// More than the engine ever sleeps, and less than a lead.
constexpr Duration click_lookahead = 35ms;
constexpr Duration time_to_decode = 30ms;
/// A beat this near to the line of a change is that line.
constexpr Duration on_the_line = 1ms;

bool counts_in(const Timeline& timeline) { return timeline.counts_in({0, timeline.start}); }

Ramp in_frames(Ramp ramp, const AudioClock& clock) {
  for (std::int64_t* time : {&ramp.begin, &ramp.end}) {
    if (*time != INT64_MIN) *time = clock.frame_at(StreamTime{Duration{*time}});
  }
  return ramp;
}

bool takes_no_time(const Schedule& schedule, std::size_t index) {
  const auto playbacks = schedule.playbacks();
  return index + 1 < playbacks.size() && playbacks[index + 1].begins == playbacks[index].begins;
}

/// Whether only the chart changes, so that the voice can play on.
bool sounds_the_same(const Schedule& schedule, std::size_t index) {
  if (index == 0 || takes_no_time(schedule, index - 1)) return false;
  const Timeline& before = schedule.history()[index - 1];
  const Timeline& after = schedule.history()[index];
  return before.state == after.state && before.speed == after.speed && before.loop == after.loop &&
         counts_in(after) == before.counts_in(before.place_after(after.previous_run)) &&
         schedule.playbacks()[index - 1].sound == schedule.playbacks()[index].sound &&
         before.place_after(after.previous_run).position == after.start;
}

}  // namespace

void SoundPlanner::begin_song(std::uint32_t epoch, Duration overlap) {
  ++song_;
  faders_.clear();
  overlap_ = {epoch, overlap};
}

float SoundPlanner::gain_at(std::size_t fader, StreamTime time) const {
  return fader < faders_.size() ? faders_[fader].at(time.time_since_epoch().count()) : 1;
}

void SoundPlanner::fade(std::size_t fader, float gain, StreamTime begin, StreamTime end, bool keeps_power,
                        std::optional<float> from) {
  // A step would click. It is over by its time, so that what starts there is whole.
  begin = std::min(begin, end - fade_time);
  const Ramp ramp{begin.time_since_epoch().count(), end.time_since_epoch().count(),
                  from.value_or(gain_at(fader, begin)), gain, keeps_power};
  if (fader >= faders_.size()) faders_.resize(fader + 1);
  faders_[fader].set(ramp);
  if (from) faders_[fader].earlier = {.to = *from};
  moves_.push_back({song_, fader, ramp});
}

void SoundPlanner::switch_voice(StreamTime time, const Timeline& timeline, const Schedule::Playback& playback,
                                const AudioClock& clock, Actions& actions) {
  SwitchVoice change{clock.frame_at(time)};
  if (timeline.epoch == overlap_.first)
    change.overlap = clock.frame_at(time + overlap_.second) - change.frame;
  // A song that was faded out must not start again unheard.
  if (timeline.state == State::stopped && timeline.epoch > planned_epoch_ && !faders_.empty())
    faders_[0] = {};
  if (timeline.state == State::playing && playback.sound) {
    if (counts_in(timeline)) {
      actions.sounds.emplace_back(change);
      const StreamTime entry = playback.begins + scaled(*timeline.entry - timeline.start, 1 / timeline.speed);
      change = {clock.frame_at(std::max(time, entry))};
    }
    const Duration run = scaled(clock.time_of(change.frame) - playback.begins, timeline.speed);
    change.voice = {playback.sound, timeline.start + run, timeline.speed, timeline.loop, keeps_pitch_, song_,
                    faders_};
    for (Fader& fader : change.voice->faders)
      fader = {in_frames(fader.earlier, clock), in_frames(fader.latest, clock)};
  }
  actions.sounds.emplace_back(std::move(change));
}

void SoundPlanner::plan_timecode(const Schedule& schedule, const AudioClock& clock, const Horizon& horizon,
                                 Actions& actions) {
  const History history = schedule.history();
  const auto playbacks = schedule.playbacks();
  const std::tuple newest{history.back().epoch, playbacks.back().begins, playbacks.back().pace};
  if (!ltc_ || (std::exchange(timecode_planned_, newest) == newest && !rejoining_)) return;
  // An epoch can be brought forward or steered, so all are planned again that are not over.
  for (std::size_t i = 0; i < history.size(); ++i) {
    if (i + 1 < history.size() && playbacks[i + 1].begins <= horizon.now) continue;
    const Timeline& timeline = history[i];
    const std::int64_t frame = clock.frame_at(std::max(playbacks[i].begins, horizon.now));
    const double pace = timeline.rate > 0 ? playbacks[i].pace : 0;
    actions.sounds.emplace_back(
        SwitchTimecode{frame,
                       timeline.start + scaled(clock.time_of(frame) - playbacks[i].begins, pace),
                       pace,
                       timeline.loop,
                       {timeline.track.timecode, *ltc_}});
  }
}

void SoundPlanner::set_click(bool click, StreamTime time) {
  // The latest word holds from its time on.
  while (!click_changes_.empty() && click_changes_.back().first >= time - on_the_line)
    click_changes_.pop_back();
  click_changes_.emplace_back(time - on_the_line, click);
}

void SoundPlanner::change_click_until(StreamTime time) {
  for (; !click_changes_.empty() && click_changes_.front().first <= time; click_changes_.pop_front())
    click_ = click_changes_.front().second;
}

void SoundPlanner::advance(const Schedule& schedule, const AudioClock& clock, const Horizon& horizon,
                           Actions& actions) {
  change_click_until(horizon.now);
  const std::vector<MoveFader> moves = std::exchange(moves_, {});
  if (!clock.running()) return;
  for (const MoveFader& move : moves)
    actions.sounds.emplace_back(MoveFader{move.song, move.fader, in_frames(move.ramp, clock)});
  plan_timecode(schedule, clock, horizon, actions);
  plan_voices(schedule, clock, horizon, actions);
  plan_clicks(schedule, clock, horizon, actions);
}

void SoundPlanner::plan_voices(const Schedule& schedule, const AudioClock& clock, const Horizon& horizon,
                               Actions& actions) {
  const History history = schedule.history();
  const auto playbacks = schedule.playbacks();
  if (std::exchange(rejoining_, false)) {
    const StreamTime soonest = horizon.now + horizon.next_buffer + time_to_decode;
    std::size_t current = history.size() - 1;
    while (current > 0 && playbacks[current].begins > soonest) --current;
    actions.sounds.emplace_back(SwitchVoice{});
    switch_voice(std::max(soonest, playbacks[current].begins), history[current], playbacks[current], clock,
                 actions);
    planned_epoch_ = history[current].epoch;
    clicks_.reset();
  }
  for (std::size_t i = 0; i < history.size(); ++i) {
    const Timeline& timeline = history[i];
    if (timeline.epoch <= planned_epoch_ || takes_no_time(schedule, i) ||
        (sounds_the_same(schedule, i) && timeline.epoch != overlap_.first))
      continue;
    // A song that plays to its end keeps its last samples: the fade comes after them.
    const bool ends = timeline.state == State::stopped && timeline.start == timeline.end;
    switch_voice(playbacks[i].begins + (ends ? 2 * fade_time : Duration{}), timeline, playbacks[i], clock,
                 actions);
  }
  planned_epoch_ = history.back().epoch;
}

void SoundPlanner::plan_clicks(const Schedule& schedule, const AudioClock& clock, const Horizon& horizon,
                               Actions& actions) {
  if (!click_ && click_changes_.empty() && count_in_ == 0 &&
      std::ranges::none_of(schedule.history(), counts_in)) {
    clicks_.reset();
    return;
  }
  if (!clicks_) {
    clicks_.emplace().want_divisions(false);
    clicks_->start(schedule.history(), clock.line().forward(horizon.now));
  }
  const DaemonTime until = clock.line().forward(horizon.now + horizon.next_buffer + click_lookahead);
  while (const auto due = clicks_->next(schedule.history(), until, false)) {
    const Event& event = due->event;
    const StreamTime time = clock.line().backward(due->time);
    change_click_until(time);
    const bool counted = find_epoch(schedule.history(), event.epoch)->counts_in({event.pass, event.position});
    if (event.type == EventType::beat && time > horizon.now &&
        (click_ || counted || (event.bar < 0 && event.bar >= -count_in_))) {
      actions.sounds.emplace_back(Click{clock.frame_at(time), event.beat_in_bar == 0});
    }
  }
}

}  // namespace tactus
