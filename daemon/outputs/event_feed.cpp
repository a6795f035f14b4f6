#include "daemon/outputs/event_feed.hpp"

#include <algorithm>
#include <utility>

namespace tactus {

EventFeed::EventFeed(const Schedule& schedule, DaemonTime now) : next_cue_(schedule.next_cue_serial()) {
  cursor_.start(schedule.history(), now);
}

void EventFeed::want_divisions(bool wanted) {
  cursor_.want_divisions(wanted);
  tick_time_ = {};
}

std::optional<DueEvent> EventFeed::next(const Schedule& schedule, DaemonTime until, bool cues) {
  if (until < tick_time_ && (!cues || until < cue_time_) && seen_revision_ == schedule.revision() &&
      seen_cues_ == schedule.next_cue_serial()) {
    return std::nullopt;
  }
  tick_time_ = cue_time_ = {};
  const History history = schedule.history();
  const LiveCue* live = next_live_cue(schedule);
  const bool live_is_due = cues && live && live->time <= until;
  if (auto due = cursor_.next(history, live_is_due ? live->time : until, cues)) return due;
  if (live_is_due) {
    ++next_cue_;
    return DueEvent{live->time, live->event(history)};
  }
  tick_time_ = cursor_.next_tick_time(history);
  cue_time_ = std::min(cursor_.next_cue_time(history), live ? live->time : DaemonTime::max());
  seen_revision_ = schedule.revision();
  seen_cues_ = schedule.next_cue_serial();
  return std::nullopt;
}

std::optional<DueEvent> EventFeed::next_cue(const Schedule& schedule, DaemonTime until) {
  if (until < cue_time_) return std::nullopt;
  cue_time_ = {};
  if (auto due = cursor_.next_cue(schedule.history(), until)) return due;
  const LiveCue* live = next_live_cue(schedule);
  if (!live || live->time > until) {
    tick_time_ = {};
    return std::nullopt;
  }
  ++next_cue_;
  return DueEvent{live->time, live->event(schedule.history())};
}

const LiveCue* EventFeed::next_live_cue(const Schedule& schedule) {
  if (next_cue_ == schedule.next_cue_serial()) return nullptr;
  const std::uint32_t oldest = schedule.cues().front().serial;
  if (next_cue_ < oldest) live_cues_lost_ += oldest - std::exchange(next_cue_, oldest);
  return &schedule.cues()[next_cue_ - oldest];
}

std::int64_t EventFeed::skip_divisions(const Schedule& schedule, DaemonTime time) {
  tick_time_ = {};
  return cursor_.skip_divisions(schedule.history(), time);
}

std::int64_t EventFeed::shed_divisions(const Schedule& schedule, DaemonTime time) {
  constexpr Duration longest_lag = std::chrono::milliseconds{5};
  return cursor_.next_tick_time(schedule.history()) < time - longest_lag ? skip_divisions(schedule, time) : 0;
}

std::uint64_t EventFeed::take_losses() {
  const std::uint64_t losses = live_cues_lost_ + cursor_.gaps();
  return losses - std::exchange(losses_taken_, losses);
}

}  // namespace tactus
