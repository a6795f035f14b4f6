#include "daemon/detection/bar_filter.hpp"

#include <algorithm>

namespace tactus::detect {
namespace {

constexpr float weight = 0.05F;
/// The chance in each frame that the count starts afresh: an odd bar, or another song.
constexpr float restart = 1e-6F;

}  // namespace

BarPlace BarFilter::next(const Evidence& evidence, double beat_phase) {
  const double moved = beat_phase - phase_;
  phase_ = beat_phase;
  for (const std::span<float> bar : {std::span{chances_}.first(4), std::span{chances_}.last(3)}) {
    if (std::abs(moved) > 0.5) std::ranges::rotate(bar, moved < 0 ? bar.end() - 1 : bar.begin() + 1);
  }
  float total = 0;
  for (int beat = 0; beat < Evidence::bar_beats; ++beat) {
    chances_[beat] = (chances_[beat] + restart) * std::exp(weight * evidence.bar[beat]);
    total += chances_[beat];
  }
  for (float& chance : chances_) chance /= total;
  const auto best = static_cast<int>(std::ranges::max_element(chances_) - chances_.begin());
  return {best % 4, best < 4 ? 4 : 3};
}

}  // namespace tactus::detect
