#include "daemon/outputs/event_feed.hpp"

#include <algorithm>

namespace tactus {

EventFeed::EventFeed(const Schedule& schedule, DaemonTime now) : next_cue_(schedule.next_cue_serial()) {
  cursor_.start(schedule.history(), now);
}

std::optional<DueEvent> EventFeed::next(const Schedule& schedule, DaemonTime until) {
  if (until < next_time_ && seen_revision_ == schedule.revision() &&
      seen_cues_ == schedule.next_cue_serial()) {
    return std::nullopt;
  }
  next_time_ = {};
  const auto cue = std::ranges::lower_bound(schedule.cues(), next_cue_, {}, &LiveCue::serial);
  const DaemonTime cue_time = cue == schedule.cues().end() ? DaemonTime::max() : cue->time;
  if (auto due = cursor_.next(schedule.history(), std::min(until, cue_time))) return due;
  if (cue_time <= until) {
    next_cue_ = cue->serial + 1;
    return DueEvent{cue_time, cue->event(schedule.history())};
  }
  next_time_ = std::min(cursor_.next_time(schedule.history()).value_or(cue_time), cue_time);
  seen_revision_ = schedule.revision();
  seen_cues_ = schedule.next_cue_serial();
  return std::nullopt;
}

}  // namespace tactus
