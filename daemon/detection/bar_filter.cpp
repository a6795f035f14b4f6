#include "daemon/detection/bar_filter.hpp"

#include <algorithm>

namespace tactus::detect {
namespace {

constexpr float weight = 0.05F;
/// The chance in each frame that the count starts afresh: an odd bar, or another song.
constexpr float restart = 1e-6F;
/// The chance of each other count, beside one that is assumed.
constexpr float doubt = 0.01F;

}  // namespace

int BarFilter::next(const Evidence& evidence, double beat_phase) {
  const auto before = chances_;
  const double moved = beat_phase - phase_;
  phase_ = beat_phase;
  float total = 0;
  for (int beat = 0; beat < Evidence::bar_beats; ++beat) {
    if (moved < -0.5) chances_[following(beat)] = before[beat];
    if (moved > 0.5) chances_[beat] = before[following(beat)];
  }
  for (int beat = 0; beat < Evidence::bar_beats; ++beat) {
    chances_[beat] = (chances_[beat] + restart) * std::exp(weight * evidence.bar_at(beat, beat_phase));
    total += chances_[beat];
  }
  for (float& chance : chances_) chance /= total;
  return static_cast<int>(std::ranges::max_element(chances_) - chances_.begin());
}

void BarFilter::assume(int bar_beat, double beat_phase) {
  chances_.fill(doubt);
  chances_[bar_beat] = 1;
  phase_ = beat_phase;
}

}  // namespace tactus::detect
