#include "daemon/detection/evidence.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numbers>

namespace tactus::detect {
namespace {

constexpr double slowest_bpm = 50;
constexpr double fastest_bpm = 220;
constexpr float turn = 2 * std::numbers::pi_v<float>;

template <std::size_t size>
using Values = Eigen::Array<float, static_cast<int>(size), 1>;

/// Fills `target` from the first logits, takes those off, and gives the probabilities.
template <std::size_t size>
Values<size> take_softmax(std::span<const float>& logits, std::array<float, size>& target) {
  Eigen::Map<Values<size>> values(target.data());
  std::copy_n(logits.begin(), size, target.begin());
  logits = logits.subspan(size);
  values = (values - values.maxCoeff()).max(-30);
  const Values<size> weights = values.exp();
  values -= std::log(weights.sum());
  return weights / weights.sum();
}

float probability(float logit) { return 1 / (1 + std::exp(-std::max(logit, -30.0F))); }

}  // namespace

Evidence Evidence::from(std::span<const float> logits) {
  static const Values<phases> angles = Values<phases>::LinSpaced(0, turn - turn / phases);
  static const Values<phases> cosines = angles.cos();
  static const Values<phases> sines = angles.sin();
  Evidence evidence{};
  const Values<phases> chances = take_softmax(logits, evidence.phase);
  evidence.pointer = {(chances * cosines).sum(), (chances * sines).sum()};
  take_softmax(logits, evidence.tempo);

  // The network gives each quarter of each beat, which stands for the eighth to either side of it.
  std::array<float, 4 * bar_beats> quarters{};
  const Values<4 * bar_beats> steps = take_softmax(logits, quarters);
  const float is_late = std::arg(evidence.pointer) < 0 ? 1 : 0;
  for (int beat = 0; beat < bar_beats; ++beat) {
    const int following = beat == 3 ? 0 : beat == 6 ? 4 : beat + 1;
    evidence.bar[beat] = std::log(steps.segment<3>(4 * beat + 1).sum() +
                                  std::lerp(steps[4 * beat], steps[4 * following], is_late));
  }
  evidence.music = probability(logits[0]);
  evidence.kick = probability(logits[1]);
  return evidence;
}

void Evidence::fine_phases(std::span<float, 4 * phases> fits) const {
  // A cubic: with straight lines the peak could only fall on a bin.
  for (int bin = 0; bin < phases; ++bin) {
    const float a = phase[(bin + phases - 1) % phases];
    const float b = phase[bin];
    const float c = phase[(bin + 1) % phases];
    const float d = phase[(bin + 2) % phases];
    for (int step = 0; step < 4; ++step) {
      const float t = static_cast<float>(step) / 4;
      fits[4 * bin + step] =
          b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
    }
  }
}

float Evidence::tempo_bin(Bpm bpm) {
  const double share = std::log(bpm.value / slowest_bpm) / std::log(fastest_bpm / slowest_bpm);
  return static_cast<float>(std::clamp(share, 0.0, 1.0) * (tempos - 1));
}

float Evidence::tempo_at(float bin) const {
  const int below = std::min(static_cast<int>(bin), tempos - 2);
  return tempo[below] + (tempo[below + 1] - tempo[below]) * (bin - static_cast<float>(below));
}

float Evidence::agreement(double beat_phase) const {
  const float angle = turn * static_cast<float>(beat_phase);
  return pointer.real() * std::cos(angle) + pointer.imag() * std::sin(angle);
}

BeatEvidence BeatEvidence::from(std::span<const float> logits) {
  BeatEvidence evidence{};
  take_softmax(logits, evidence.bar);
  take_softmax(logits, evidence.phrase);
  evidence.new_song = probability(logits[0]);
  return evidence;
}

}  // namespace tactus::detect
