#include "lib/chase/envelope.hpp"

#include <algorithm>
#include <utility>

#include "lib/verbs/limits.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

constexpr Duration tenth = 100ms;
constexpr std::size_t kept_peaks = 320;
/// Over less time, the reports' steps hide a drift.
constexpr Duration long_enough_for_drift = 8s;
/// No two clocks differ by more, so a larger difference is one of speed.
constexpr double largest_drift = 0.002;

/// A slip shows at once if so many peaks are staler than frames can explain,
constexpr std::size_t short_run = 3;
/// and a small one once so many have stayed this far from the line.
constexpr std::size_t long_run = 30;
constexpr Duration near_the_line = 4ms;

}  // namespace

Envelope::Envelope() {
  peaks_.reserve(kept_peaks);
  hull_.reserve(kept_peaks);
}

void Envelope::restart(StreamTime time, Position position) {
  peaks_.clear();
  best_ = {time, position, tenth / 2};
  tenth_began_ = time;
  line_ = {time, position, line_.pace};
  pace_is_fitted_ = false;
}

void Envelope::add(StreamTime time, Position position, Duration doubt) {
  const Peak peak{time, position, std::min(doubt, tenth / 2)};
  // A player that falls behind fast has slowed down, which cannot wait.
  const bool is_far = line_.below(peak) > scaled(peak.doubt, line_.pace) + tenth / 2;
  if (time - tenth_began_ >= (is_far ? tenth / 4 : tenth)) {
    if (peaks_.size() == kept_peaks) peaks_.erase(peaks_.begin());
    peaks_.push_back(std::exchange(best_, peak));
    tenth_began_ = time;
    note_scatter();
    fit();
    settle_speed();
  } else if (line_.below(peak) <= line_.below(best_)) {
    best_ = peak;
  }
  if (line_.below(peak) < Duration{}) line_ = {time, position, line_.pace};
}

void Envelope::tell_speed(StreamTime time, std::optional<double> speed) {
  if (speed) speed = std::clamp(*speed, limits::slowest_player, limits::fastest_player);
  const std::optional<double> before = std::exchange(told_speed_, speed);
  if (!speed) return;
  // While the speed slides, it is published only in steps.
  if (speed == before || std::abs(*speed / speed_ - 1) > 2 * largest_drift) speed_ = *speed;
  if (speed == before || (!before && std::abs(line_.pace / *speed - 1) <= largest_drift)) return;
  const double pace = before ? line_.pace / *before * *speed : *speed;
  // The sound takes its new speed only with its next buffer. After a small change, the peaks still hold.
  if (std::abs(pace - line_.pace) > 0.02) {
    const Position position = at(time);
    restart(time, position);
    best_.position -= tenth;
  }
  for (Peak& peak : peaks_) peak.position += scaled(peak.time - time, pace - line_.pace);
  best_.position += scaled(best_.time - time, pace - line_.pace);
  line_ = {time, at(time), pace};
}

void Envelope::note_scatter() {
  if (peaks_.size() < 3) return;
  const Peak& first = peaks_[peaks_.size() - 3];
  const Peak& last = peaks_.back();
  const Line chord{first.time, first.position,
                   to_seconds(last.position - first.position) / to_seconds(last.time - first.time)};
  // One slip must not make the next harder to see.
  const Duration off = std::min(std::chrono::abs(chord.below(peaks_[peaks_.size() - 2])), 2 * scatter_ + 2ms);
  scatter_ += scaled(off - scatter_, 1.0 / 16);
}

void Envelope::fit() {
  for (;;) {
    if (!pace_is_fitted_ && !is_long()) {
      const Line steady = resting_on_peaks(line_.pace);
      if (!latest_run_below(steady)) {
        line_ = steady;
        return;
      }
    }
    const Line best = resting_on_peaks(pace_of_hull());
    const std::optional<Run> run = latest_run_below(best);
    pace_is_fitted_ = !run;
    if (!run) {
      line_ = best;
      return;
    }
    // A run at the end is where the player has fallen behind; any other is from before it went ahead.
    const std::size_t stale = run->end == peaks_.size() ? run->begin : run->end;
    peaks_.erase(peaks_.begin(), peaks_.begin() + static_cast<std::ptrdiff_t>(stale));
  }
}

Envelope::Line Envelope::resting_on_peaks(double pace) const {
  Line line{peaks_.back().time, peaks_.back().position, pace};
  for (const Peak& peak : peaks_) line.position -= std::min(line.below(peak), Duration{});
  return line;
}

/// Of all the lines above the peaks, the one that is nearest to them on average lies on their upper hull,
/// along the edge that spans the middle of their time.
double Envelope::pace_of_hull() {
  const auto pace_between = [this](std::size_t from, std::size_t to) {
    return to_seconds(peaks_[to].position - peaks_[from].position) /
           to_seconds(peaks_[to].time - peaks_[from].time);
  };
  hull_.clear();
  for (std::size_t i = 0; i < peaks_.size(); ++i) {
    while (hull_.size() > 1 &&
           pace_between(hull_[hull_.size() - 2], hull_.back()) <= pace_between(hull_.back(), i))
      hull_.pop_back();
    hull_.push_back(i);
  }
  if (hull_.size() < 2) return line_.pace;
  const StreamTime middle = peaks_.front().time + scaled(peaks_.back().time - peaks_.front().time, 0.5);
  std::size_t edge = 1;
  while (peaks_[hull_[edge]].time < middle) ++edge;
  const double pace = pace_between(hull_[edge - 1], hull_[edge]);
  if (!told_speed_) return std::clamp(pace, limits::slowest_player, limits::fastest_player);
  return std::clamp(pace, *told_speed_ * (1 - largest_drift), *told_speed_ * (1 + largest_drift));
}

bool Envelope::is_long() const { return peaks_.back().time - peaks_.front().time >= long_enough_for_drift; }

std::optional<Envelope::Run> Envelope::latest_run_below(const Line& line) const {
  std::size_t far = 0;
  std::size_t apart = 0;
  for (std::size_t i = peaks_.size(); i-- > 0;) {
    const Duration below = line.below(peaks_[i]);
    far = below > scaled(peaks_[i].doubt, line.pace) + 2 * scatter_ + 3ms ? far + 1 : 0;
    apart = below > near_the_line ? apart + 1 : 0;
    if (far == short_run) return Run{i, i + short_run};
    if (apart == long_run && is_long()) return Run{i, i + long_run};
  }
  return std::nullopt;
}

void Envelope::settle_speed() {
  if (told_speed_) return;
  const double round = std::floor(line_.pace * 20 + 0.5) / 20;
  if (std::abs(line_.pace / round - 1) <= largest_drift) {
    speed_ = round;
  } else if (std::abs(line_.pace / speed_ - 1) > 2 * largest_drift) {
    speed_ = std::floor(line_.pace * 1000 + 0.5) / 1000;
  }
}

}  // namespace tactus
