// What has been decided so far, with a journal so that the latest decisions can be taken back.
#pragma once

#include <tactus/judge.hpp>

#include <limits>

#include "lib/judge/route.hpp"

namespace tactus::judging {

/// A note's place in the order of play. A loop gives one note several.
using Slot = std::uint32_t;
inline constexpr Slot no_slot = std::numeric_limits<Slot>::max();

struct Lane {
  std::uint32_t first_open = 0;  ///< The notes before this in the lane's queue are no longer pending.
  Slot hold = no_slot;           ///< The hold or roll under way.
  Duration since{};              ///< The last press or release; during a roll, the last press.
  bool down = false;
};

/// The result that counts for one of the chart's notes.
struct Standing {
  Slot slot = no_slot;
  std::uint32_t streak = 0;  ///< The last in which the note added to the combo.
};

struct Tally {
  Score score;  ///< Without the figures that `Scoresheet::score` derives.
  std::int64_t most_points = 0;
  std::int64_t bonus = 0;  ///< The points that the accuracy leaves out.
  int errors = 0;
  double error_sum = 0;
  double error_squares = 0;
  std::uint32_t streak = 1;  ///< Goes up each time that the combo breaks.
  Slot next_to_expire = 0;
  std::uint32_t next_mine = 0;
};

class Scoresheet {
 public:
  struct Entry {
    Duration time;  ///< Play time.
    std::uint32_t leg;
    bool left_out = false;  ///< It is over, and this pass did not judge it.
  };

  Scoresheet(std::size_t lane_count, std::size_t note_count, std::int64_t max_points);

  void add(const Note& note, std::uint32_t index, Entry entry);
  /// Forgets the notes from play time `time` on, which must be pending.
  void truncate(Duration time);

  bool is_open(Slot slot) const {
    return judgements[slot].outcome == Outcome::pending && !entries[slot].left_out;
  }
  Standing& standing_of(Slot slot) { return standings[judgements[slot].index]; }
  const Standing& standing_of(Slot slot) const { return standings[judgements[slot].index]; }

  /// Must come before each change to the tally, a lane or a slot, at play times that never fall.
  void journal(Duration time, int lane, Slot slot = no_slot);
  /// Takes back what was decided after `time`. Returns false if the journal did not reach that far, and
  /// everything was taken back.
  bool rewind(Duration time);

  /// The judgements that differ from when they were last reported.
  std::span<const Judgement> report();
  Score score() const;
  /// The judgements that were not left out. Valid until the sheet changes.
  std::span<const Judgement> listed();

  std::vector<Judgement> judgements;  ///< By slot, as are the entries.
  std::vector<Entry> entries;
  std::vector<std::vector<Slot>> queues;  ///< By lane.
  std::vector<Standing> standings;        ///< By the index of the note.
  std::vector<Slot> mines;
  std::vector<Lane> lanes;
  Tally tally;

 private:
  struct Undo {
    Duration time{};
    int lane_index = 0;
    Slot slot = no_slot;
    Lane lane;
    Judgement judgement;
    Standing standing;
    Tally tally;
  };
  struct Reported {
    Outcome outcome = Outcome::pending;
    std::string_view grade;
    bool touched = false;
  };
  static constexpr std::size_t journal_size = 512;

  void touch(Slot slot);
  void clear();

  std::vector<Undo> journal_;  ///< A ring that holds the steps from `oldest_` up to `steps_`.
  std::size_t steps_ = 0;
  std::size_t oldest_ = 0;
  Duration forgotten_ = -forever;  ///< The time of the last step that left the ring.
  std::vector<Reported> reported_;
  std::vector<Slot> touched_;
  std::vector<Judgement> report_;
  std::int64_t max_points_;
  std::vector<Judgement> listed_;
  std::size_t listed_until_ = 0;  ///< `listed_` is right for the slots before this.
  std::vector<Slot> listed_slots_;
};

}  // namespace tactus::judging
