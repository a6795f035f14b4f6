#include "daemon/detection/beat_filter.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>

#include "daemon/detection/frame.hpp"
#include "daemon/detection/vectors.hpp"

namespace tactus::detect {
namespace {

constexpr int tempos = 72;
constexpr int phases = 4 * Evidence::phases;
constexpr double slowest_bpm = 55;
constexpr double fastest_bpm = 215;

// Neighbouring steps tell nearly the same, so each counts for only a part of an observation.
constexpr float phase_weight = 0.6F;
constexpr float tempo_weight = 0.3F;
// Chances in each step: of moving to either neighbouring tempo, and of a cut to any tempo and phase.
constexpr float drift = 0.02F;
constexpr float cut = 1e-5F;
/// The chance that an assumed pulse is not the music's.
constexpr float doubt = 0.01F;
/// In squared bins a step. The same for each tempo, or those that step by whole bins would be favoured.
constexpr float phase_variance = 0.6F;

/// A column starts with a copy of so many of its last phases, so that moving it on need not wrap.
constexpr int margin = 24;

using Column = std::array<float, margin + phases>;
using Grid = std::array<Column, tempos>;

Bpm bpm_of(double tempo) { return {slowest_bpm * std::pow(fastest_bpm / slowest_bpm, tempo / (tempos - 1))}; }

/// How one tempo's phases move in a step: by `bins`, or by one less or one more.
struct PhaseStep {
  float tempo_bin = 0;
  int bins = 0;
  float less = 0;
  float more = 0;
};

PhaseStep step_of(int tempo) {
  const double exact = bpm_of(tempo).value / 60 * BeatFilter::step_frames * frame_seconds * phases;
  const auto rest = static_cast<float>(exact - std::round(exact));
  const float spread = phase_variance + rest * rest;
  return {Evidence::tempo_bin(bpm_of(tempo)), static_cast<int>(std::round(exact)), (spread - rest) / 2,
          (spread + rest) / 2};
}

}  // namespace

struct BeatFilter::Parts {
  std::array<PhaseStep, tempos> steps;
  alignas(32) std::array<Grid, 2> grids{};
  std::size_t current = 0;
  Eigen::Array<float, tempos, 1> by_tempo;
  float total = 1;

  void fill(float chance) {
    for (Column& column : grids[current]) column.fill(chance / (tempos * phases));
    total = 1;
  }

  /// Moves one tempo's chances on by a step, weighs them, and gives their sum.
  [[gnu::always_inline]] float update(int tempo, const float* likelihood, float weight) {
    const Grid& before = grids[current];
    const Column& slower = before[std::max(tempo - 1, 0)];
    const Column& faster = before[std::min(tempo + 1, tempos - 1)];
    const float stays = (1 - 2 * drift) / total * weight;
    const float drifts = drift / total * weight;
    const float cuts = cut / (tempos * phases) * weight;
    Column mixed;
    for (int i = 0; i < margin + phases; ++i)
      mixed[i] = before[tempo][i] * stays + (slower[i] + faster[i]) * drifts + cuts;

    const auto [tempo_bin, bins, less, more] = steps[tempo];
    const float* moved = &mixed[margin - bins];
    std::array<float, phases> after;
    for (int i = 0; i < phases; ++i)
      after[i] = (moved[i + 1] * less + moved[i] * (1 - less - more) + moved[i - 1] * more) * likelihood[i];
    Column& column = grids[1 - current][tempo];
    std::ranges::copy(after, std::copy(after.end() - margin, after.end(), column.begin()));
    std::array<float, 8> sums{};
    for (int first = 0; first < phases; first += 8) {
      for (int i = 0; i < 8; ++i) sums[i] += after[first + i];
    }
    return std::reduce(sums.begin(), sums.end());
  }

  void update(const Evidence& evidence) {
    Eigen::Array<float, phases, 1> likelihood;
    evidence.fine_phases(std::span<float, phases>{likelihood.data(), phases});
    likelihood = (likelihood * phase_weight).exp();
    for (int tempo = 0; tempo < tempos; ++tempo) by_tempo[tempo] = evidence.tempo_at(steps[tempo].tempo_bin);
    by_tempo = (by_tempo * tempo_weight).exp();
    with_widest_vectors([&](auto /*vectors*/) __attribute__((always_inline)) {
      for (int tempo = 0; tempo < tempos; ++tempo)
        by_tempo[tempo] = update(tempo, likelihood.data(), by_tempo[tempo]);
    });
    current = 1 - current;
    total = by_tempo.sum();
  }

  /// The mean around the highest peak. A mean over everything would fall between rival pulses.
  Belief peak() const {
    constexpr int tempo_reach = 4;
    constexpr int phase_reach = 10;
    int best_tempo = 0;
    by_tempo.maxCoeff(&best_tempo);
    const Grid& chances = grids[current];
    const float* first = &chances[best_tempo][margin];
    const auto best_phase = static_cast<int>(std::max_element(first, first + phases) - first);
    float mass = 0;
    float tempo_sum = 0;
    float phase_sum = 0;
    for (int tempo = std::max(best_tempo - tempo_reach, 0);
         tempo <= std::min(best_tempo + tempo_reach, tempos - 1); ++tempo) {
      for (int offset = -phase_reach; offset <= phase_reach; ++offset) {
        const float chance = chances[tempo][margin + (best_phase + offset + phases) % phases];
        mass += chance;
        tempo_sum += chance * static_cast<float>(tempo);
        phase_sum += chance * static_cast<float>(offset);
      }
    }
    return {fraction((best_phase + static_cast<double>(phase_sum / mass)) / phases),
            bpm_of(tempo_sum / mass)};
  }
};

BeatFilter::BeatFilter() : parts_(std::make_unique<Parts>()) {
  for (int tempo = 0; tempo < tempos; ++tempo) parts_->steps[tempo] = step_of(tempo);
  parts_->fill(1);
}

BeatFilter::~BeatFilter() = default;

BeatFilter::Belief BeatFilter::next(const Evidence& evidence) {
  parts_->update(evidence);
  return parts_->peak();
}

void BeatFilter::assume(Belief belief) {
  const double share = std::log(belief.bpm.value / slowest_bpm) / std::log(fastest_bpm / slowest_bpm);
  parts_->fill(doubt);
  Column& column = parts_->grids[parts_->current][std::lround(std::clamp(share, 0.0, 1.0) * (tempos - 1))];
  column[margin + std::lround(belief.phase * phases) % phases] = 1 - doubt;
  std::copy(column.end() - margin, column.end(), column.begin());
}

}  // namespace tactus::detect
