// The one place where timelines become beats, bars, divisions and cues.
#pragma once

#include "lib/timeline/cue_cursor.hpp"
#include "lib/timeline/tick_cursor.hpp"

namespace tactus {

/// An event and its time on the daemon's clock. The event's own `due` is left for a client to fill in.
struct DueEvent {
  DaemonTime time;
  Event event;
};

/// Walks through a history, giving each event once and in the order of the music.
///
/// Ticks and cues each have a cursor of their own, since they differ in what matters: a tick is of use only
/// on time, and a cue must come once however late. So cues may wait, for their chart or for a slow tool,
/// while the beat goes on. It starts at the time of its first call. Real-time-safe after `reserve`; not
/// thread-safe.
class EventCursor {
 public:
  void reserve() { cues_.reserve(); }
  /// A consumer with no use for divisions need not walk through them.
  void want_divisions(bool wanted) { ticks_.want_divisions(wanted); }

  /// Starts at `time`, or starts again there in the history of another daemon, which is a jump.
  void start(History history, DaemonTime time);
  /// The clock has stepped, which is a jump for the ticks. Each cue still comes once.
  void start_ticks(History history, DaemonTime time) { ticks_.start(history, time); }

  /// The next event that is due by `now`. Its text points into `history`. Without `cues`, those stay for
  /// later.
  std::optional<DueEvent> next(History history, DaemonTime now, bool cues = true);
  /// The next cue that is due by `now`, whatever else is.
  std::optional<DueEvent> next_cue(History history, DaemonTime now);

  /// When `next` should be called again, for all but cues and for those, if `history` stays as it is.
  DaemonTime next_tick_time(History history);
  DaemonTime next_cue_time(History history);

  /// For a consumer that cannot keep up with the divisions. Gives how many of their ticks were passed over.
  std::int64_t skip_divisions(History history, DaemonTime time) {
    return ticks_.skip_divisions(history, time);
  }
  /// How often cues were lost because their timelines were gone.
  std::uint64_t gaps() const { return cues_.gaps(); }

 private:
  DueEvent take_cue(const CueCursor::Step& step, History history);

  TickCursor ticks_;
  CueCursor cues_;
};

}  // namespace tactus
