#include "daemon/analysis/notes/bars.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace tactus::charting {
namespace {

/// The furthest that a note is moved from its onset.
constexpr double reach_ms = 20;
/// Of two steps in reach the plainer wins, unless the other is nearer by this many ms.
constexpr std::array<double, steps_a_beat> oddness_ms{0, 20, 14, 5, 6, 20, 2, 16, 6, 5, 14, 20};
constexpr int habit_beats = 8;
/// Onsets with less than this share of the song's usual loudness are noises, such as a reverb's.
constexpr double faintest = 0.08;

int step_in_beat(std::int64_t step) {
  return static_cast<int>((step % steps_a_beat + steps_a_beat) % steps_a_beat);
}

Position time_of_step(std::int64_t step, const TempoMap& tempo) {
  return tempo.position_at(Beats{static_cast<double>(step) / steps_a_beat});
}

/// Counted from beat 0.
std::optional<std::int64_t> step_near(Position time, const TempoMap& tempo) {
  const std::int64_t nearest = std::llround(tempo.beats_at(time).value * steps_a_beat);
  std::optional<std::int64_t> best;
  double least = 0;
  for (std::int64_t step = nearest - 2; step <= nearest + 2; ++step) {
    const double distance = std::abs(to_milliseconds(time_of_step(step, tempo) - time));
    const double cost = distance + oddness_ms[step_in_beat(step)];
    if (distance > reach_ms || (best && cost >= least)) continue;
    best = step;
    least = cost;
  }
  return best;
}

/// The value that a tenth of them are above.
double upper_value(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto place = values.begin() + std::ssize(values) * 9 / 10;
  std::ranges::nth_element(values, place);
  return *place;
}

std::map<std::int64_t, const Onset*> snap(const Hearing& hearing, const TempoMap& tempo) {
  std::vector<double> loudness(hearing.onsets.size());
  std::ranges::transform(hearing.onsets, loudness.begin(), &Onset::loudness);
  const double least = faintest * upper_value(std::move(loudness));
  std::map<std::int64_t, const Onset*> steps;
  for (const Onset& onset : hearing.onsets) {
    const auto step = step_near(onset.time, tempo);
    if (!step || onset.loudness <= least) continue;
    const Onset*& there = steps[*step];
    if (there == nullptr || there->loudness < onset.loudness) there = &onset;
  }
  return steps;
}

double mean_power(const Hearing& hearing, Position from, Duration length) {
  const auto place = [&](Position time) {
    return hearing.powers.begin() + std::clamp<std::int64_t>(time.time_since_epoch() / Hearing::power_step, 0,
                                                             std::ssize(hearing.powers));
  };
  const auto first = place(from);
  const auto end = place(from + length);
  return first < end ? std::accumulate(first, end, 0.0) / static_cast<double>(end - first) : 0;
}

void rate_energy(std::vector<HeardBar>& bars, const Hearing& hearing, const TempoMap& tempo) {
  std::vector<double> powers;
  powers.reserve(bars.size());
  for (const HeardBar& bar : bars) powers.push_back(mean_power(hearing, bar.time_of(0, tempo), bar.length));
  const double loud = upper_value(powers);
  for (std::size_t i = 0; i < bars.size(); ++i)
    bars[i].energy = powers[i] >= loud ? 1 : std::pow(powers[i] / loud, 0.3);
}

}  // namespace

Position HeardBar::time_of(int step, const TempoMap& tempo) const {
  return time_of_step(first_beat * steps_a_beat + step, tempo);
}

const GridOnset* HeardBar::at(int step) const {
  const auto found = std::ranges::lower_bound(onsets, step, {}, &GridOnset::step);
  return found != onsets.end() && found->step == step ? &*found : nullptr;
}

std::vector<HeardBar> bars_of(const Hearing& hearing, const TempoMap& tempo) {
  const auto steps = snap(hearing, tempo);
  std::vector<HeardBar> bars;
  for (const auto& [step, onset] : steps) {
    double habit = 0;
    for (std::int64_t beats = -habit_beats; beats <= habit_beats; ++beats)
      habit += beats != 0 && steps.contains(step + beats * steps_a_beat) ? 0.5 / habit_beats : 0;
    // A faint rise at a place where the music has none is more likely a wobble than a note.
    if (onset->clarity < 2 - 2 * habit) continue;

    const std::int64_t beat = (step - step_in_beat(step)) / steps_a_beat;
    const BeatPlace place = tempo.place_of(beat);
    const std::int64_t first_beat = beat - place.beat_in_bar;
    if (bars.empty() || bars.back().first_beat != first_beat) {
      HeardBar& bar = bars.emplace_back(HeardBar{first_beat, place.beats_in_bar * steps_a_beat});
      bar.length = bar.time_of(bar.steps, tempo) - bar.time_of(0, tempo);
    }
    bars.back().onsets.push_back({static_cast<int>(step - first_beat * steps_a_beat), habit, onset});
  }
  rate_energy(bars, hearing, tempo);
  return bars;
}

}  // namespace tactus::charting
