#pragma once

#include "lib/timeline/event_cursor.hpp"
#include "lib/transport/schedule.hpp"

namespace tactus {

/// One consumer's place among a schedule's events and its live cues. Pure logic.
class EventFeed {
 public:
  /// Starts at `now`, with the state.
  EventFeed(const Schedule& schedule, DaemonTime now);

  void want_divisions(bool wanted);
  /// The next event that is due by `until`. Its text points into the schedule. Without `cues`, those wait.
  std::optional<DueEvent> next(const Schedule& schedule, DaemonTime until, bool cues = true);
  /// The next cue that is due by `until`, whatever else is.
  std::optional<DueEvent> next_cue(const Schedule& schedule, DaemonTime until);
  /// When `next` will have something other than a cue, and when a cue, as of its last call.
  DaemonTime tick_time() const { return tick_time_; }
  DaemonTime cue_time() const { return cue_time_; }

  /// Passes over the divisions up to `time`. Gives the number of their ticks.
  std::int64_t skip_divisions(const Schedule& schedule, DaemonTime time);
  /// The same, if the feed has fallen behind. There can be more of their ticks than any machine could send,
  /// and beats and cues must not wait behind those.
  std::int64_t shed_divisions(const Schedule& schedule, DaemonTime time);
  /// How often cues were gone from the schedule before their turn, since the last call.
  std::uint64_t take_losses();

 private:
  const LiveCue* next_live_cue(const Schedule& schedule);

  EventCursor cursor_;
  std::uint32_t next_cue_;
  std::uint32_t seen_revision_ = 0;
  std::uint32_t seen_cues_ = 0;
  DaemonTime tick_time_;
  DaemonTime cue_time_;
  std::uint64_t live_cues_lost_ = 0;
  std::uint64_t losses_taken_ = 0;
};

}  // namespace tactus
