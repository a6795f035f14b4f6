#pragma once

#include <array>

#include "lib/timeline/division.hpp"
#include "lib/timeline/ticks.hpp"

namespace tactus {

/// The event cursor's place among everything but cues.
///
/// It remembers which beat and division come next, and not how far the clock has run. So a refinement can
/// move a tick, even into the past, but can neither repeat nor drop it. Real-time-safe; not thread-safe.
class TickCursor {
 public:
  /// Of a jump that it learns of late, it still gives what fell due this long before its last call.
  static constexpr Duration catch_up = std::chrono::seconds{2};

  /// Steps at one place are taken in this order. Cues come just before the end.
  enum class Kind { handover, wrap, jump, state, media, beat, bar, division, end };
  struct Step {
    Kind kind;
    DaemonTime time;
    std::uint32_t epoch = 0;
    LoopPlace place;
    std::int64_t index = 0;
    std::size_t division = 0;
  };

  bool started() const { return epoch_.has_value(); }
  /// Starts at `time`, or starts again there, which is a jump.
  void start(History history, DaemonTime time);
  void want_divisions(bool wanted) { wants_divisions_ = wanted; }

  /// What comes next, whether it is due or not.
  std::optional<Step> peek(History history);
  /// Takes the step that `peek` has just given. A wrap or a handover is no event.
  std::optional<Event> take(const Step& step, History history);
  /// A cue was given there.
  void pass_by(std::uint32_t epoch, LoopPlace place);
  /// Every step that was known and due by `now` has been taken.
  void drain(DaemonTime now) { drained_ = std::max(drained_, now); }
  /// Passes over the divisions' ticks up to `time`, or to the end of this pass or epoch. Gives their number.
  std::int64_t skip_divisions(History history, DaemonTime time);

 private:
  struct Counter {
    std::int64_t from = 0;
    std::optional<CountedTick> next;  ///< The first tick from that count on, by `tempo_` and `loop_`.
  };

  std::optional<Step> next_in_song(const Timeline& timeline) const;
  void enter(const Timeline& timeline, const Timeline* before, const Timeline* after);
  void seek(const Timeline& timeline, LoopPlace place);
  void adopt(const Timeline& timeline);
  void count_from(const Timeline& timeline, std::size_t division, std::int64_t count);
  std::size_t division_count() const { return divisions_ ? std::min(divisions_->size(), max_divisions) : 0; }

  bool wants_divisions_ = true;
  std::optional<std::uint32_t> epoch_;
  std::optional<State> state_;
  DaemonTime drained_;
  LoopPlace entered_;  ///< Where the cursor came into this pass.
  Position reached_;   ///< The position of the latest event.
  bool ended_ = false;

  std::optional<Position> jumped_from_;  ///< A jump event is owed.
  bool owes_state_ = false;
  bool owes_bar_ = false;

  Counter beat_;
  std::size_t medium_ = 0;
  // What the counters refer to. A client gets the divisions some time after their timeline.
  std::shared_ptr<const std::vector<Division>> divisions_;
  std::shared_ptr<const TempoMap> tempo_;
  std::optional<Loop> loop_;
  std::array<Counter, max_divisions> counters_{};
};

}  // namespace tactus
