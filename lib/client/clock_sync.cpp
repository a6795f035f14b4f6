#include "lib/client/clock_sync.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// Long enough to measure drift well, short enough that a crystal's drift is constant.
constexpr Duration window = 64s;
constexpr std::size_t most_samples = 1536;
constexpr std::size_t samples_to_lock = 12;
constexpr double error_to_lock = 250e-6;
/// A link too rough to reach that error locks on this many samples, and its uncertainty tells the rest.
constexpr std::size_t samples_to_lock_anyway = 96;
/// The drift of two ordinary crystals, which the estimate leans towards until it knows better.
constexpr double usual_drift = 100e-6;
constexpr double largest_drift = 2e-3;
/// No timestamp is better than this, however quiet the link.
constexpr double finest_step = 1e-6;

struct Point {
  double time;  ///< Seconds from the samples' mean time.
  double value;
};

/// The bounds of one direction, turned so that a lower value is a lesser delay.
class Floor {
 public:
  explicit Floor(std::vector<Point> points) : points_(std::move(points)) {
    for (const Point& point : points_) {
      while (hull_.size() >= 2 && !turns_up(hull_[hull_.size() - 2], hull_.back(), point)) hull_.pop_back();
      hull_.push_back(point);
    }
  }

  /// The height at time 0 of the highest line of this slope that no point is under.
  double height(double slope) const {
    double lowest = std::numeric_limits<double>::infinity();
    for (const Point& point : hull_) lowest = std::min(lowest, point.value - slope * point.time);
    return lowest;
  }

  /// The mean gap between the few lowest points, which is also how far the lowest is likely to be from the
  /// link's true least delay.
  double gap(double slope) const {
    std::vector<double> heights;
    heights.reserve(points_.size());
    for (const Point& point : points_) heights.push_back(point.value - slope * point.time);
    const std::ptrdiff_t rank = std::min<std::ptrdiff_t>(16, std::ssize(heights) / 2);
    std::ranges::nth_element(heights, heights.begin() + rank);
    return rank == 0 ? finest_step
                     : std::max((heights[rank] - height(slope)) / static_cast<double>(rank), finest_step);
  }

 private:
  static bool turns_up(Point a, Point b, Point c) {
    return (b.time - a.time) * (c.value - a.value) > (b.value - a.value) * (c.time - a.time);
  }

  std::vector<Point> points_;
  std::vector<Point> hull_;
};

/// Where a concave function of the drift peaks.
double peak_of(const auto& function) {
  double low = -largest_drift;
  double high = largest_drift;
  for (int step = 0; step < 32; ++step) {
    const double third = (high - low) / 3;
    function(low + third) < function(high - third) ? low += third : high -= third;
  }
  return (low + high) / 2;
}

/// How far from its peak, towards `limit`, a concave log-likelihood still matters.
double reach_of(const auto& function, double peak, double limit) {
  const double negligible = function(peak) - 6;
  while (std::abs(limit - peak) > 1e-9 && function((peak + limit) / 2) < negligible)
    limit = (peak + limit) / 2;
  return limit;
}

}  // namespace

void ClockSync::add(const Exchange& exchange) {
  // An answer before its question, on either clock: one of the timestamps is wrong.
  if (exchange.returned < exchange.sent || exchange.answered < exchange.received) return;
  const Duration above = exchange.received.time_since_epoch() - exchange.sent.time_since_epoch();
  const Duration below = exchange.answered.time_since_epoch() - exchange.returned.time_since_epoch();
  // On a coarse clock, a quick exchange can seem to take less than no time.
  const Sample sample{exchange.sent, above, std::min(below, above)};
  if (contradicts(sample)) {
    // One such sample is a bad timestamp. Three running mean that a clock has stepped, as after a sleep.
    if (++contradictions_ < 3) return;
    *this = {};
  }
  contradictions_ = 0;
  samples_.insert(std::ranges::upper_bound(samples_, sample.time, {}, &Sample::time), sample);
  while (samples_.size() > most_samples ||
         (samples_.size() > samples_to_lock && samples_.back().time - samples_.front().time > window)) {
    samples_.pop_front();
  }
  fit();
  locked_ = locked_ || samples_.size() >= samples_to_lock_anyway ||
            (samples_.size() >= samples_to_lock && offset_error_ <= error_to_lock);
}

bool ClockSync::contradicts(const Sample& sample) const {
  if (samples_.empty()) return false;
  const Duration offset = line_.forward(sample.time).time_since_epoch() - sample.time.time_since_epoch();
  const Duration allowed = 500us + scaled(uncertainty(sample.time), 4);
  return offset > sample.above + allowed || offset < sample.below - allowed;
}

void ClockSync::fit() {
  const Sample& newest = samples_.back();
  const auto count = static_cast<double>(samples_.size());
  double since_mean = 0;
  for (const Sample& sample : samples_) since_mean += to_seconds(newest.time - sample.time) / count;

  std::vector<Point> pings;
  std::vector<Point> pongs;
  pings.reserve(samples_.size());
  pongs.reserve(samples_.size());
  for (const Sample& sample : samples_) {
    const double time = since_mean - to_seconds(newest.time - sample.time);
    pings.push_back({time, to_seconds(sample.above - newest.above)});
    pongs.push_back({time, to_seconds(newest.above - sample.below)});
  }
  const Floor up(std::move(pings));
  const Floor down(std::move(pongs));

  const double up_gap = up.gap(line_.drift);
  const double down_gap = down.gap(-line_.drift);
  const auto log_likelihood = [&](double drift) {
    return up.height(drift) / up_gap + down.height(-drift) / down_gap - std::abs(drift) / usual_drift;
  };
  const double peak = peak_of(log_likelihood);
  const double low = reach_of(log_likelihood, peak, -largest_drift);
  const double high = reach_of(log_likelihood, peak, largest_drift);

  constexpr int steps = 24;
  const double best = log_likelihood(peak);
  const auto middle = [&](double drift) {
    return (up.height(drift) - down.height(-drift)) / 2 + drift * since_mean;
  };
  const double centre = middle(peak);
  double total = 0;
  double drift_sum = 0;
  double drift_squares = 0;
  double offset_sum = 0;
  double offset_squares = 0;
  for (int step = 0; step <= steps; ++step) {
    const double drift = step == steps ? peak : low + (high - low) * (step + 0.5) / steps;
    const double weight = step == steps ? 1e-3 : std::exp(std::min(log_likelihood(drift) - best, 0.0));
    const double offset = middle(drift) - centre;
    total += weight;
    drift_sum += weight * drift;
    drift_squares += weight * drift * drift;
    offset_sum += weight * offset;
    offset_squares += weight * offset * offset;
  }
  const auto spread = [&](double sum, double squares) {
    return std::sqrt(std::max(squares / total - sum * sum / (total * total), 0.0));
  };
  // Where one direction is much rougher, its least delay is further from the truth than the other's.
  const bool lopsided = std::max(up_gap, down_gap) > 3 * std::min(up_gap, down_gap);
  const double offset =
      centre + offset_sum / total - (lopsided && count >= samples_to_lock ? up_gap - down_gap : 0) / 2;
  line_ = {newest.time, DaemonTime{newest.time.time_since_epoch() + newest.above + from_seconds(offset)},
           drift_sum / total};
  drift_error_ = spread(drift_sum, drift_squares);

  const double corridor = std::max(up.height(line_.drift) + down.height(-line_.drift), 0.0);
  offset_error_ = std::hypot(spread(offset_sum, offset_squares), up_gap / 2, down_gap / 2);
  // Too few samples to show their spread: all that is known is that the offset is in the corridor.
  if (count < samples_to_lock) offset_error_ = std::max(offset_error_, corridor / 2);

  std::vector<Duration> recent;
  for (auto sample = samples_.rbegin(); sample != samples_.rend() && recent.size() < 5; ++sample) {
    recent.push_back(sample->above - sample->below);
  }
  std::ranges::sort(recent);
  round_trip_ = recent[recent.size() / 2];
  jitter_ = std::max(round_trip_ - from_seconds(corridor), Duration{});
}

Duration ClockSync::uncertainty(LocalTime now) const {
  if (samples_.empty()) return {};
  // A crystal's drift wanders with its temperature.
  constexpr double wander = 1e-6;
  return from_seconds(offset_error_ +
                      (drift_error_ + wander) * std::abs(to_seconds(now - samples_.back().time)));
}

Duration ClockSync::ping_interval(Duration pace) const {
  constexpr Duration fastest = 10ms;
  if (!locked_ || contradictions_ > 0) return fastest;
  // The error is about the jitter over the number of samples in the window.
  constexpr double wanted_error = 25e-6;
  const Duration for_jitter = scaled(window, wanted_error / std::max(to_seconds(jitter_), finest_step));
  const Duration steady = std::clamp<Duration>(for_jitter, 50ms, std::max<Duration>(1s, pace));
  // Drift is known only over the time observed, so slow down by degrees.
  const Duration observed = samples_.back().time - samples_.front().time;
  const Duration so_far = offset_error_ > wanted_error / 2 ? observed / 200 : observed / 2;
  return std::clamp(so_far, fastest, steady);
}

}  // namespace tactus
