#pragma once

#include "lib/timeline/event_cursor.hpp"
#include "lib/transport/schedule.hpp"

namespace tactus {

/// One consumer's place among a schedule's events and its live cues. Pure logic.
class EventFeed {
 public:
  /// Starts at `now`, with the state.
  EventFeed(const Schedule& schedule, DaemonTime now);

  /// The next event that is due by `until`. Its text points into the schedule.
  std::optional<DueEvent> next(const Schedule& schedule, DaemonTime until);
  /// When `next` will have something, as of the last time that it had nothing.
  DaemonTime next_time() const { return next_time_; }

 private:
  EventCursor cursor_;
  std::uint32_t next_cue_;
  std::uint32_t seen_revision_ = 0;
  std::uint32_t seen_cues_ = 0;
  DaemonTime next_time_;
};

}  // namespace tactus
