#include "daemon/detection/beat_filter.hpp"

#include <Eigen/Core>
#include <algorithm>

namespace tactus::detect {
namespace {

constexpr int tempos = 72;
constexpr int phases = 96;
constexpr double slowest_bpm = 55;
constexpr double fastest_bpm = 215;

// Neighbouring frames tell nearly the same, so each counts for only a part of an observation.
constexpr float phase_weight = 0.2F;
constexpr float tempo_weight = 0.05F;
// Chances in each frame: of moving to either neighbouring tempo, and of a cut to any tempo and phase.
constexpr float drift = 0.01F;
constexpr float cut = 1e-8F;
/// The chance that an assumed pulse is not the music's.
constexpr float doubt = 0.01F;
/// In squared bins a frame. The same for each tempo, or those that step by whole bins would be favoured.
constexpr float phase_variance = 0.25F;

using Column = Eigen::Array<float, phases, 1>;
using Grid = Eigen::Array<float, phases, tempos>;

Bpm bpm_of(double tempo) { return {slowest_bpm * std::pow(fastest_bpm / slowest_bpm, tempo / (tempos - 1))}; }

/// How one tempo's phases move in a frame: by `bins`, or by one less or one more.
struct PhaseStep {
  float tempo_bin = 0;
  int bins = 0;
  float less = 0;
  float more = 0;
};

PhaseStep step_of(int tempo) {
  const double exact = bpm_of(tempo).value / 60 * frame_seconds * phases;
  const auto rest = static_cast<float>(exact - std::round(exact));
  const float spread = phase_variance + rest * rest;
  return {Evidence::tempo_bin(bpm_of(tempo)), static_cast<int>(std::round(exact)), (spread - rest) / 2,
          (spread + rest) / 2};
}

}  // namespace

struct BeatFilter::Parts {
  std::array<PhaseStep, tempos> steps;
  Grid chances = Grid::Constant(1.0F / (tempos * phases));
  Grid next;
  Eigen::Array<float, tempos, 1> by_tempo;
  float total = 1;

  void update(const Evidence& evidence) {
    Column likelihood;
    for (int i = 0; i < phases; ++i) likelihood[i] = evidence.phase_at(static_cast<double>(i) / phases);
    likelihood = (likelihood * phase_weight).exp();

    constexpr int margin = 12;
    Eigen::Array<float, margin + phases, 1> wrapped;
    for (int tempo = 0; tempo < tempos; ++tempo) {
      const auto& [tempo_bin, bins, less, more] = steps[tempo];
      wrapped.tail<phases>() =
          chances.col(tempo) * ((1 - 2 * drift) / total) + cut / (tempos * phases) +
          (chances.col(std::max(tempo - 1, 0)) + chances.col(std::min(tempo + 1, tempos - 1))) *
              (drift / total);
      wrapped.head<margin>() = wrapped.tail<margin>();
      const auto moved = [&](int by) { return wrapped.segment<phases>(margin - by); };
      next.col(tempo) = (moved(bins - 1) * less + moved(bins) * (1 - less - more) + moved(bins + 1) * more) *
                        likelihood * std::exp(evidence.tempo_at(tempo_bin) * tempo_weight);
      by_tempo[tempo] = next.col(tempo).sum();
    }
    chances = next;
    total = by_tempo.sum();
  }

  /// The mean around the highest peak. A mean over everything would fall between rival pulses.
  Belief peak() const {
    constexpr int tempo_reach = 4;
    constexpr int phase_reach = 10;
    int best_tempo = 0;
    int best_phase = 0;
    by_tempo.maxCoeff(&best_tempo);
    chances.col(best_tempo).maxCoeff(&best_phase);
    float mass = 0;
    float tempo_sum = 0;
    float phase_sum = 0;
    for (int tempo = std::max(best_tempo - tempo_reach, 0);
         tempo <= std::min(best_tempo + tempo_reach, tempos - 1); ++tempo) {
      for (int offset = -phase_reach; offset <= phase_reach; ++offset) {
        const float chance = chances((best_phase + offset + phases) % phases, tempo);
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
}

BeatFilter::~BeatFilter() = default;

BeatFilter::Belief BeatFilter::next(const Evidence& evidence) {
  parts_->update(evidence);
  return parts_->peak();
}

void BeatFilter::assume(Belief belief) {
  const double share = std::log(belief.bpm.value / slowest_bpm) / std::log(fastest_bpm / slowest_bpm);
  parts_->chances.setConstant(doubt / (tempos * phases));
  parts_->chances(std::lround(belief.phase * phases) % phases,
                  std::lround(std::clamp(share, 0.0, 1.0) * (tempos - 1))) = 1 - doubt;
  parts_->total = 1;
}

}  // namespace tactus::detect
