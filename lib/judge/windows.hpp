// A rule set's windows as they are for one chart.
#pragma once

#include <tactus/rules.hpp>

#include <vector>

namespace tactus::judging {

inline constexpr std::size_t bms_ranks = 5;

class LaneWindows {
 public:
  LaneWindows(const Rules& rules, const Chart& chart, int lane);

  /// A rank is a grade's place in the rule set, best first. The last is followed by the miss.
  int press_rank(Duration error) const { return rank_in(press_, error); }
  int release_rank(Duration error) const { return rank_in(release_, error); }

  Window take;    ///< In which a press takes a note.
  Window let_up;  ///< In which a release has a grade.
  bool empty_breaks_combo = false;

 private:
  static int rank_in(const std::vector<Window>& table, Duration error) {
    int rank = 0;
    while (rank < std::ssize(table) && (error < -table[rank].early || error > table[rank].late)) ++rank;
    return rank;
  }

  std::vector<Window> press_;
  std::vector<Window> release_;
};

struct Windows {
  Windows(const Rules& rules, const Chart& chart);

  std::vector<LaneWindows> lanes;
  int miss_rank;
  Duration reach;                           ///< No input bears on a note that is further ahead.
  Duration soonest_miss = Duration::max();  ///< The least `take.late` of any lane.
  Duration longest_wait{};                  ///< No note or release may be later than this.
};

}  // namespace tactus::judging
