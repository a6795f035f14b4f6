#include "daemon/detection/beat_line.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::detect {
namespace {

/// A longer line is refused when the latest beats lie this far to one side of it, in seconds.
constexpr double bend = 0.008;
constexpr int shortest_span = 6;
constexpr int recent_beats = 3;

}  // namespace

void BeatLine::restart(double period) {
  size_ = span_ = 0;
  period_ = first_guess_ = period;
}

void BeatLine::add(double time) {
  const double number = size_ == 0 ? 0 : beats_[0].number + std::round((time - beats_[0].time) / period_);
  if (size_ == 0 || number > beats_[0].number) {
    std::shift_right(beats_.begin(), beats_.end(), 1);
    size_ = std::min(size_ + 1, capacity);
  }
  beats_[0] = {number, time};

  // Least squares over ever more beats, relative to the latest. The first guess counts as a little data.
  constexpr double guess_weight = 2;
  double x = 0, y = 0, xx = 0, xy = 0, recent_x = 0, recent_y = 0;
  for (int count = 1; count <= size_; ++count) {
    const double dx = beats_[count - 1].number - number;
    const double dy = beats_[count - 1].time - time;
    x += dx;
    y += dy;
    xx += dx * dx;
    xy += dx * dy;
    if (count == recent_beats) {
      recent_x = x / count;
      recent_y = y / count;
    }
    const double guess = size_ < shortest_span ? guess_weight : 0;
    if (count < std::min(size_, shortest_span)) continue;
    const double slope = (xy - x * y / count + guess * first_guess_) / (xx - x * x / count + guess);
    const double offset = (y - slope * x) / count;
    if (count > shortest_span && std::abs(recent_y - offset - slope * recent_x) > bend) break;
    period_ = slope;
    latest_ = time + offset;
    span_ = count;
  }
}

}  // namespace tactus::detect
