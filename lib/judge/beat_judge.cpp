#include <tactus/beat_judge.hpp>

#include <algorithm>
#include <utility>

#include "lib/judge/beat_ticks.hpp"
#include "lib/judge/rules_check.hpp"
#include "lib/judge/windows.hpp"
#include "lib/time/duration.hpp"
#include "lib/timeline/division.hpp"

namespace tactus {
namespace {

/// Presses may be handed in out of order by this many ticks.
constexpr std::size_t kept_ticks = 16;

/// Where ticks are close, the best grade reaches a fifth of the way to the next, and the last two fifths.
/// That leaves room for every grade and for a miss.
int rank_by_spacing(Duration error, Duration spacing, int grades) {
  int rank = 0;
  while (rank < grades && abs(error) > scaled(spacing, 0.2 + 0.2 * rank / std::max(grades - 1, 1))) ++rank;
  return rank;
}

}  // namespace

struct BeatJudge::Parts {
  struct Taken {
    judging::PressedTick tick;
    std::int64_t points = 0;  ///< What a second press would take back.
  };

  Parts(Fraction division, Rules checked)
      : rules(std::move(checked)), windows(rules, Chart{}, 0), ticks(division) {
    taken.reserve(kept_ticks);
  }

  Rules rules;
  judging::LaneWindows windows;
  judging::BeatTicks ticks;
  std::vector<Taken> taken;  ///< The latest few, oldest first.
  BeatScore score;
};

BeatJudge::BeatJudge(Fraction division, const Rules& rules) {
  const Division named{std::to_string(division.numerator) + "/" + std::to_string(division.denominator),
                       division};
  check_divisions({&named, 1});
  check(rules);
  parts_ = std::make_unique<Parts>(division, rules);
}

BeatJudge::BeatJudge(BeatJudge&&) noexcept = default;
BeatJudge& BeatJudge::operator=(BeatJudge&&) noexcept = default;
BeatJudge::~BeatJudge() = default;

void BeatJudge::update(const Frame& frame) { parts_->ticks.follow(frame); }

std::optional<BeatJudgement> BeatJudge::press(const Frame& frame, const SongTime& time) {
  update(frame);
  if (!time.playing || !frame.tempo || !(time.speed > 0)) return std::nullopt;
  const auto tick = parts_->ticks.nearest(*frame.tempo, time);
  if (!tick) return std::nullopt;

  BeatJudgement result{.grade = "miss",
                       .error = scaled(tick->error, 1 / time.speed),
                       .tick = tick->count,
                       .position = tick->time.position};
  BeatScore& score = parts_->score;
  std::vector<Parts::Taken>& taken = parts_->taken;
  const std::vector<Grade>& grades = parts_->rules.grades;
  bool keeps_combo = false;
  const auto earlier = std::ranges::find_if(
      taken, [&](const Parts::Taken& one) { return parts_->ticks.is_same(one.tick, *tick); });
  if (earlier != taken.end()) {
    result.repeated = true;
    result.points = -std::exchange(earlier->points, 0);
    ++score.repeats;
  } else {
    const auto count = static_cast<int>(grades.size());
    const int rank = std::max(parts_->windows.press_rank(result.error),
                              rank_by_spacing(tick->error, tick->spacing, count));
    result.on_beat = rank < count;
    result.points = result.on_beat ? grades[rank].score : parts_->rules.miss_score;
    if (result.on_beat) result.grade = grades[rank].name;
    keeps_combo = result.on_beat && grades[rank].keeps_combo;
    ++(result.on_beat ? score.hits : score.misses);
    if (taken.size() == kept_ticks) taken.erase(taken.begin());
    taken.push_back({*tick, std::max<std::int64_t>(result.points, 0)});
  }
  score.points += result.points;
  score.combo = keeps_combo ? score.combo + 1 : 0;
  score.max_combo = std::max(score.max_combo, score.combo);
  return result;
}

BeatScore BeatJudge::score() const {
  BeatScore score = parts_->score;
  const double most =
      static_cast<double>(score.hits + score.misses + score.repeats) * parts_->rules.grades.front().score;
  if (most > 0) score.accuracy = std::clamp(static_cast<double>(score.points) / most, 0.0, 1.0);
  return score;
}

void BeatJudge::restart() {
  parts_->score = {};
  parts_->taken.clear();
}

}  // namespace tactus
