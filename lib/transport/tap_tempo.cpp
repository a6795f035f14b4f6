#include "lib/transport/tap_tempo.hpp"

namespace tactus {

std::optional<TapTempo::Grid> TapTempo::tap(StreamTime time) {
  using namespace std::chrono_literals;
  constexpr Duration bounce = 100ms;
  constexpr Duration longest_gap = 2500ms;
  constexpr std::size_t most_taps = 16;

  if (!taps_.empty()) {
    const Duration gap = time - taps_.back();
    if (gap < bounce) return std::nullopt;
    const Duration usual = taps_.size() > 1 ? (taps_.back() - taps_.front()) / (std::ssize(taps_) - 1) : gap;
    if (gap > longest_gap || std::chrono::abs(gap - usual) > usual / 3) taps_.clear();
  }
  if (taps_.size() == most_taps) taps_.erase(taps_.begin());
  taps_.push_back(time);
  if (taps_.size() < 2) return std::nullopt;

  // Least squares of time on the tap's number.
  const double middle = static_cast<double>(taps_.size() - 1) / 2;
  double mean = 0;
  double covariance = 0;
  double variance = 0;
  for (std::size_t i = 0; i < taps_.size(); ++i) {
    const double number = static_cast<double>(i) - middle;
    const double seconds = to_seconds(taps_[i] - time);
    mean += seconds / static_cast<double>(taps_.size());
    covariance += number * seconds;
    variance += number * number;
  }
  const double period = covariance / variance;
  return Grid{time + from_seconds(mean + period * middle), from_seconds(period)};
}

}  // namespace tactus
