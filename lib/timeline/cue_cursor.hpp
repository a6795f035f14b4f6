#pragma once

#include <array>

#include "lib/timeline/timeline.hpp"

namespace tactus {

/// The event cursor's place among a chart's cues, which it gives once in each pass of the music.
///
/// A consumer can run ahead of a change that it does not yet know of: an output with latency past a pause, or
/// a client that is cut off. And a chart can be saved again with its cues moved. So a place alone does not
/// tell what has been given, and the cursor marks each cue, by its key, with the passes in which it was.
/// Where an epoch or a chart is still on its way, it waits, and then gives what fell due meanwhile.
///
/// It allocates only for a chart with more keys than it has room for. Not thread-safe.
class CueCursor {
 public:
  enum class Kind { handover, wrap, cue };
  struct Step {
    Kind kind;
    DaemonTime time;
    std::uint32_t epoch = 0;
    LoopPlace place;
  };

  /// Makes room for any chart. Pages that are never touched cost no memory.
  void reserve() { marks_.reserve(Chart::max_cue_keys); }
  /// Starts at `time`, in a history that has nothing to do with any before it.
  void start(DaemonTime time);

  /// Follows the music up to `now`, and gives the next cue, or else the next step that is not yet due.
  std::optional<Step> peek(History history, DaemonTime now);
  /// Takes the cue that `peek` has just given. Its text points into the chart.
  Event take(const Step& step, History history);

  /// How often it has had to pass over music whose cues it can no longer give.
  std::uint64_t gaps() const { return gaps_; }

 private:
  /// A cue that was given this many passes ahead counts as given in all before.
  static constexpr std::uint32_t remembered_passes = 32;

  struct Mark {
    std::uint32_t latest = 0;   ///< The latest pass in which it was given.
    std::uint32_t given = 0;    ///< Bit n is set if it was given n passes before that one.
    std::uint32_t owed_in = 0;  ///< A pass in which it was still to come when its chart was saved again.

    bool was_given(std::uint32_t pass) const;
    void give(std::uint32_t pass);
  };

  std::optional<Step> next_in_song(const Timeline& timeline) const;
  void enter(const Timeline& timeline, DaemonTime earliest);
  void wrap(const Timeline& timeline, DaemonTime now);
  void begin_pass(std::int64_t pass, Position position);
  void adopt(const Timeline& timeline);
  std::size_t first_from(Position position) const;
  Mark& mark_of(std::size_t cue) { return marks_[chart_->cue_keys.empty() ? cue : chart_->cue_keys[cue]]; }
  bool is_owed(std::size_t cue);
  /// Where it came into this pass.
  Position& from() { return froms_[static_cast<std::size_t>(pass_) % remembered_passes]; }

  DaemonTime drained_;  ///< Every cue that was known and due by then has been given.
  std::optional<std::uint32_t> epoch_;
  Position epoch_start_;
  std::int64_t epoch_pass_ = 0;  ///< How often the loop has wrapped in this epoch.

  // The cursor's own numbers for passes rise from leg to leg.
  std::optional<std::uint32_t> leg_;
  std::int64_t leg_offset_ = 0;  ///< From the leg's count of passes to ours.
  std::int64_t leg_first_ = 0;
  std::int64_t pass_ = 0;
  std::int64_t highest_pass_ = 0;
  std::array<Position, remembered_passes> froms_{};

  std::shared_ptr<const Chart> chart_;
  bool located_ = false;  ///< Whether the next two belong to this pass.
  std::size_t next_ = 0;
  std::size_t behind_ = 0;  ///< The music had passed the cues before this one when their chart came.
  std::vector<Mark> marks_;
  std::uint64_t gaps_ = 0;
};

}  // namespace tactus
