#include "lib/judge/points.hpp"

namespace tactus::judging {
namespace {

std::int64_t accuracy_score(const Grade& grade) { return grade.accuracy_score.value_or(grade.score); }

}  // namespace

void count_grade(Tally& tally, const Rules& rules, int rank, int count) {
  const bool missed = rank == std::ssize(rules.grades);
  const std::int64_t points = missed ? rules.miss_score : rules.grades[rank].score;
  (missed ? tally.score.misses : tally.score.grades[rank]) += count;
  tally.score.points += count * points;
  if (!missed) tally.bonus += count * (points - accuracy_score(rules.grades[rank]));
  tally.most_points += count * accuracy_score(rules.grades.front());
}

void count_error(Tally& tally, Duration error, int count) {
  const auto value = static_cast<double>(error.count());
  tally.errors += count;
  tally.error_sum += count * value;
  tally.error_squares += count * value * value;
  tally.score.early += value < 0 ? count : 0;
  tally.score.late += value > 0 ? count : 0;
}

void count_hold(Tally& tally, const Rules& rules, bool kept, int count) {
  const std::int64_t points = std::int64_t{count} * rules.held_score;
  (kept ? tally.score.held : tally.score.dropped) += count;
  tally.score.points += kept ? points : 0;
  tally.most_points += points;
}

void count_explosion(Tally& tally, const Rules& rules, int count) {
  tally.score.mines_hit += count;
  tally.score.points += std::int64_t{count} * rules.mine_score;
}

void withdraw(Tally& tally, const Rules& rules, const Windows& windows, const Judgement& judgement) {
  if (judgement.outcome == Outcome::exploded) count_explosion(tally, rules, -1);
  if (judgement.note.kind == NoteKind::mine) return;
  const auto grade = std::ranges::find(rules.grades, judgement.grade, &Grade::name);
  count_grade(tally, rules, static_cast<int>(grade - rules.grades.begin()), -1);
  if (judgement.error &&
      windows.lanes[judgement.note.lane].press_rank(*judgement.error) < windows.miss_rank) {
    count_error(tally, *judgement.error, -1);
    if (judgement.note.end) count_hold(tally, rules, judgement.outcome == Outcome::hit, -1);
  } else if (judgement.note.end) {
    tally.most_points -= rules.held_score;
  }
}

std::int64_t max_points(const Rules& rules, const Chart& chart) {
  int best = std::max(rules.miss_score, 0);
  for (const Grade& grade : rules.grades) best = std::max(best, grade.score);
  std::int64_t points = 0;
  for (const Note& note : chart.notes) {
    points += note.kind == NoteKind::mine ? std::max(rules.mine_score, 0) : best;
    if (note.end) points += std::max(rules.held_score, 0);
  }
  return points;
}

}  // namespace tactus::judging
