// The one place where timelines become beats, bars, divisions and cues.
#pragma once

#include <array>

#include "lib/timeline/division.hpp"
#include "lib/timeline/timeline.hpp"

namespace tactus {

/// An event and its time on the daemon's clock. The event's own `due` is left for a client to fill in.
struct DueEvent {
  DaemonTime time;
  Event event;
};

/// The count of the first tick of a division, `beats` long, that is at or after `position` and not left out.
std::optional<std::int64_t> first_tick_from(const TempoMap& map, Fraction beats, Position position);

/// Walks through a history, giving each event once and in order.
///
/// The cursor remembers which beat, division and cue come next, and not how far the clock has run. So a
/// refinement can move an event, even into the past, but can neither repeat nor drop it.
/// It starts at the time of its first call. Real-time-safe; not thread-safe.
class EventCursor {
 public:
  /// Of an epoch that it learns of late, the cursor still gives what fell due this long before its last call.
  static constexpr Duration catch_up = std::chrono::seconds{2};

  /// The next event that is due by `now`. Its text points into `history`.
  std::optional<DueEvent> next(History history, DaemonTime now);

  /// When `next` should be called again, if `history` stays as it is.
  std::optional<DaemonTime> next_time(History history) const;

  /// Starts at `time`, or starts again there in the history of another daemon, which is a jump.
  void start(History history, DaemonTime time);

 private:
  /// Steps at one place are taken in this order.
  enum class Action { handover, wrap, jump, state, media, beat, bar, division, cue, end };
  struct Step {
    Action action;
    DaemonTime time;
    Position position;
    std::int64_t index = 0;
    std::size_t division = 0;
  };

  std::optional<Step> next_step(History history) const;
  std::optional<Step> next_in_song(const Timeline& timeline) const;
  std::optional<Event> take(const Step& step, History history);
  void enter(const Timeline& timeline, const Timeline* before);
  void seek(const Timeline& timeline, LoopPlace place);
  void seek_chart(const Timeline& timeline);
  void seek_divisions(const Timeline& timeline, Position position);
  void adopt_documents(const Timeline& timeline);

  std::optional<std::uint32_t> epoch_;
  std::optional<State> state_;
  DaemonTime drained_;  ///< Every event that was known and due by then has been given.
  LoopPlace entered_;   ///< Where the cursor came into this pass.
  Position reached_;    ///< The position of the latest step.
  bool ended_ = false;

  std::optional<Position> jumped_from_;  ///< A jump event is owed.
  bool owes_state_ = false;
  bool owes_bar_ = false;

  std::int64_t beat_ = 0;
  std::size_t cue_ = 0;
  std::size_t medium_ = 0;
  std::array<std::int64_t, max_divisions> counts_{};
  // What `cue_` and `counts_` refer to. A client gets these documents some time after their timeline.
  std::shared_ptr<const Chart> chart_;
  std::shared_ptr<const std::vector<Division>> divisions_;
};

}  // namespace tactus
