#include "daemon/analysis/notes/rhythm.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tactus::charting {
namespace {

constexpr std::chrono::milliseconds shortest_hold{380};
/// A hold ends on a quarter of a beat.
constexpr int hold_grain = steps_a_beat / 4;
constexpr double least_chord_energy = 0.8;

/// What the repeats of a bar have at one step.
struct Candidate {
  Pick pick;
  double loudness = 0;
  double worth = 0;
  bool is_broad = false;
};

template <class Get>
auto median_by(std::vector<const GridOnset*> all, Get get) {
  const auto middle = all.begin() + (std::ssize(all) - 1) / 2;
  std::ranges::nth_element(all, middle, {}, get);
  return get(*middle);
}

/// Players expect notes on the strong beats first, and between beats where the music usually has them.
double weight_of(int step, int steps, double habit, const Level& level) {
  if (step == 0) return 1.4;
  if (step % steps_a_beat == 0) return step * 2 == steps ? 1.15 : 1;
  const int part = step % steps_a_beat;
  const double plainness = part == 6 ? 1 : part == 8 ? 0.9 : part % 3 == 0 || part == 4 ? 0.75 : 0.5;
  return level.off_beat * plainness * (0.7 + 0.3 * habit);
}

std::vector<Candidate> candidates_of(const Repeats& repeats, const Level& level) {
  std::map<int, std::vector<const GridOnset*>> by_step;
  for (const HeardBar* bar : repeats) {
    for (const GridOnset& onset : bar->onsets) by_step[onset.step].push_back(&onset);
  }
  const HeardBar& bar = *repeats.front();
  std::vector<Candidate> candidates;
  for (const auto& [step, all] : by_step) {
    // What only some of the repeats have would make their patterns differ.
    if (all.size() * 5 < repeats.size() * 4) continue;
    const auto median = [&onsets = all](auto member) {
      return median_by(onsets, [&](const GridOnset* one) { return one->onset->*member; });
    };
    const double habit = median_by(all, [](const GridOnset* one) { return one->habit; });
    const double loudness = median(&Onset::loudness);
    const Pick pick{.step = step,
                    .held_steps = static_cast<int>(median(&Onset::held) * bar.steps / bar.length),
                    .is_pitched = median(&Onset::is_pitched),
                    .height = median(&Onset::height)};
    // The tune is what a player listens to.
    const double worth = loudness * weight_of(step, bar.steps, habit, level) * (pick.is_pitched ? 1.2 : 1);
    candidates.push_back({pick, loudness, worth, median(&Onset::is_broad)});
  }
  std::ranges::stable_sort(candidates, std::greater{}, &Candidate::worth);
  return candidates;
}

std::vector<Candidate> thin_out(const std::vector<Candidate>& candidates, const HeardBar& bar,
                                const Level& level) {
  const double by_time = level.notes_a_second * to_seconds(bar.length) * bar.energy;
  const double by_sounds = level.share * static_cast<double>(candidates.size()) * std::sqrt(bar.energy);
  const auto most = std::max(std::lround(std::min(by_time, by_sounds)), 1L);
  std::vector<Candidate> kept;
  for (const Candidate& candidate : candidates) {
    const auto is_close = [&](const Candidate& other) {
      return std::abs(other.pick.step - candidate.pick.step) * bar.length / bar.steps < level.gap;
    };
    if (std::ssize(kept) < most && std::ranges::none_of(kept, is_close)) kept.push_back(candidate);
  }
  return kept;
}

/// A hold ends where the tune goes on. Drums and the bass can be played beside it.
int hold_of(const Pick& pick, const std::vector<Candidate>& kept, const HeardBar& bar, const Level& level) {
  const auto rest = static_cast<int>(level.lane_gap * bar.steps / bar.length) + 1;
  // One that fills its bar must leave its hand free for the next.
  int steps = pick.held_steps + 1;
  const int to_bar_line = (pick.step + steps + rest) / bar.steps * bar.steps - pick.step;
  if (std::abs(steps - to_bar_line) <= rest) steps = to_bar_line - rest;
  for (const Candidate& other : kept) {
    if (other.pick.step > pick.step && other.pick.is_pitched && other.pick.height > pick.height - 12)
      steps = std::min(steps, other.pick.step - pick.step - rest);
  }
  steps -= (pick.step + steps) % hold_grain;
  return steps * bar.length / bar.steps >= shortest_hold ? steps : 0;
}

}  // namespace

Pattern choose_rhythm(const Repeats& repeats, const Level& level) {
  const HeardBar& bar = *repeats.front();
  if (bar.length <= Duration{}) return {};
  const std::vector<Candidate> kept = thin_out(candidates_of(repeats, level), bar, level);
  double usual_loudness = 0;
  for (const Candidate& candidate : kept)
    usual_loudness += candidate.loudness / static_cast<double>(kept.size());

  Pattern pattern;
  int chords = bar.energy >= least_chord_energy ? level.chords_a_bar : 0;
  for (const Candidate& candidate : kept) {
    Pick& pick = pattern.emplace_back(candidate.pick);
    pick.held_steps = hold_of(pick, kept, bar, level);
    pick.is_chord = chords > 0 && candidate.is_broad && pick.step % steps_a_beat == 0 &&
                    candidate.loudness > 1.15 * usual_loudness;
    if (pick.is_chord) --chords;
  }
  return pattern;
}

}  // namespace tactus::charting
