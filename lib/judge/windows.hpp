// A rule set's windows as they are for one chart.
#pragma once

#include <tactus/rules.hpp>

#include <algorithm>
#include <array>

#include "lib/time/duration.hpp"

namespace tactus::judging {

class Windows {
 public:
  Windows(const Rules& rules, const Chart& chart) : count_(static_cast<int>(rules.grades.size())) {
    constexpr double usual_difficulty = 5;
    const double difficulty = chart.overall_difficulty.value_or(usual_difficulty);
    const double scale = rules.scaled ? chart.window_scale.value_or(1) : 1;
    const auto fit = [&](const Window& window, const Window& inner) {
      const Duration less = scaled(window.narrowing, difficulty);
      return Window{std::max(scaled(window.early - less, scale), inner.early),
                    std::max(scaled(window.late - less, scale), inner.late)};
    };
    for (int rank = 0; rank < count_; ++rank) {
      press_[rank] = take = fit(rules.grades[rank].press, take);
      release_[rank] = let_up = fit(rules.grades[rank].release, let_up);
    }
    take = fit(rules.miss_window, take);
    reach = std::max({take.early, let_up.early, rules.mine_window, rules.empty_window});
  }

  /// A grade's place in the rule set, best first.
  int miss_rank() const { return count_; }
  int press_rank(Duration error) const { return rank_in(press_, error); }
  int release_rank(Duration error) const { return rank_in(release_, error); }

  Window take;     ///< In which a press takes a note.
  Window let_up;   ///< In which a release has a grade.
  Duration reach;  ///< No input bears on a note that is further ahead.

 private:
  using Table = std::array<Window, Rules::max_grades>;

  int rank_in(const Table& table, Duration error) const {
    int rank = 0;
    while (rank < count_ && (error < -table[rank].early || error > table[rank].late)) ++rank;
    return rank;
  }

  Table press_{};
  Table release_{};
  int count_;
};

}  // namespace tactus::judging
