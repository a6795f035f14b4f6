#include "daemon/analysis/onset_period.hpp"

#include <numbers>
#include <numeric>
#include <tuple>
#include <utility>

#include "daemon/detection/frame.hpp"

namespace tactus::analysis {
namespace {

/// How far the search may move the last beat against the first, in seconds.
constexpr double reach = 0.03;
constexpr int steps = 30;

/// The power at the beat's rate and at those of its usual divisions.
double regularity(std::span<const float> onsets, double mean, double period) {
  double power = 0;
  for (const int division : {1, 2, 3, 4, 6, 8}) {
    // Goertzel's recurrence.
    const double factor = 2 * std::cos(2 * std::numbers::pi * division * detect::frame_seconds / period);
    double last = 0;
    double before = 0;
    for (const float onset : onsets) before = std::exchange(last, onset - mean + factor * last - before);
    power += last * last + before * before - factor * last * before;
  }
  return power;
}

}  // namespace

double onset_period(std::span<const float> onsets, double rough) {
  if (onsets.empty()) return rough;
  const auto frames = static_cast<double>(onsets.size());
  const double mean = std::accumulate(onsets.begin(), onsets.end(), 0.0) / frames;
  const auto period_at = [&](int step) {
    return rough * (1 + step * reach / steps / (frames * detect::frame_seconds));
  };
  int best = 0;
  double best_power = 0;
  for (int step = -steps; step <= steps; ++step) {
    const double power = regularity(onsets, mean, period_at(step));
    if (power > best_power) std::tie(best, best_power) = std::pair{step, power};
  }
  // With no peak in reach, the onsets know no better.
  return std::abs(best) < steps ? period_at(best) : rough;
}

}  // namespace tactus::analysis
