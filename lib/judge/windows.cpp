#include "lib/judge/windows.hpp"

#include <algorithm>
#include <cmath>

#include "lib/text/words.hpp"
#include "lib/time/duration.hpp"

namespace tactus::judging {
namespace {

StyleRules style_of(const Rules& rules, const Chart& chart, int lane) {
  for (const StyleRules& style : rules.styles) {
    const bool has_lane = style.lanes.empty() || std::ranges::count(style.lanes, lane) > 0;
    if (has_lane && same_word(style.style, chart.style)) return style;
  }
  StyleRules usual;
  for (const Grade& grade : rules.grades) {
    usual.press.push_back(grade.press);
    usual.release.push_back(grade.release);
  }
  return usual;
}

/// A scale that is no rank's comes from `#DEFEXRANK`, which is a share of rank 2.
double scale_for(double scale, const std::vector<double>& rank_scales) {
  if (rank_scales.empty()) return scale;
  const double rank = scale * 4 - 1;
  if (rank == std::floor(rank) && rank >= 0 && rank < bms_ranks)
    return rank_scales[static_cast<std::size_t>(rank)];
  return scale / 0.75 * rank_scales[2];
}

/// Each of the result holds those before it.
std::vector<Window> fitted(std::vector<Window> windows, double difficulty, double scale) {
  Window limit{Duration::max(), Duration::max()};
  for (std::size_t i = windows.size(); i-- > 0;) {
    Window& window = windows[i];
    const Duration less = scaled(window.narrowing, difficulty);
    const double factor = window.fixed ? 1 : scale;
    window.early = std::min(scaled(window.early - less, factor), limit.early);
    window.late = std::min(scaled(window.late - less, factor), limit.late);
    if (window.fixed) limit = window;
  }
  for (std::size_t i = 1; i < windows.size(); ++i) {
    windows[i].early = std::max(windows[i].early, windows[i - 1].early);
    windows[i].late = std::max(windows[i].late, windows[i - 1].late);
  }
  return windows;
}

}  // namespace

LaneWindows::LaneWindows(const Rules& rules, const Chart& chart, int lane) {
  constexpr double usual_difficulty = 5;
  const StyleRules style = style_of(rules, chart, lane);
  const double difficulty = chart.overall_difficulty.value_or(usual_difficulty);
  const double scale = rules.scaled ? scale_for(chart.window_scale.value_or(1), style.rank_scales) : 1;
  press_ = fitted(style.press, difficulty, scale);
  release_ = fitted(style.release, difficulty, scale);
  const Window miss = fitted({rules.miss_window}, difficulty, scale).front();
  take = {std::max(press_.back().early, miss.early), std::max(press_.back().late, miss.late)};
  let_up = release_.back();
  empty_breaks_combo = style.empty_breaks_combo;
}

Windows::Windows(const Rules& rules, const Chart& chart)
    : miss_rank(static_cast<int>(rules.grades.size())),
      reach(std::max(rules.mine_window, rules.empty_window)) {
  for (int lane = 0; lane < chart.lanes; ++lane) {
    const LaneWindows& added = lanes.emplace_back(rules, chart, lane);
    reach = std::max({reach, added.take.early, added.let_up.early});
    soonest_miss = std::min(soonest_miss, added.take.late);
    longest_wait = std::max({longest_wait, added.take.late, added.let_up.late});
  }
}

}  // namespace tactus::judging
