#include "daemon/engine/audio_clock.hpp"

#include <algorithm>
#include <vector>

namespace tactus {
namespace {

using namespace std::chrono_literals;

constexpr Duration window = 1s;
constexpr std::size_t fewest_points = 16;
constexpr Duration worth_refining = 25us;
constexpr Duration worth_hurrying = 200us;
/// Every stamp this late, for long enough, is a step that no flag announced and not a busy machine.
constexpr Duration step_size = 1ms;
constexpr Duration step_time = 100ms;
constexpr std::ptrdiff_t step_points = 6;
/// Clients have run on through a gap this long. Moving the sound disturbs less than moving them all back.
constexpr Duration largest_move = 500ms;
constexpr Duration bucket = 500ms;

}  // namespace

void AudioClock::open(int rate) {
  rate_ = rate;
  origin_.reset();
  slopes_.clear();
}

StreamTime AudioClock::time_of(std::int64_t frame) const {
  constexpr std::int64_t second = 1'000'000'000;
  return *origin_ + Duration{frame / rate_ * second + frame % rate_ * second / rate_};
}

std::int64_t AudioClock::frame_at(StreamTime time) const {
  return std::llround(to_seconds(time - *origin_) * rate_);
}

Duration AudioClock::reach() const { return std::ranges::max(recent_, {}, &Point::reach).reach; }

Duration AudioClock::offset_at(const Point& point, StreamTime time) const {
  return point.offset + scaled(time - point.time, drift_);
}

AudioClock::Change AudioClock::add(const Stamp& stamp) {
  if (rate_ == 0) return Change::none;
  const DaemonTime sounds = stamp.taken + stamp.latency;
  const bool far_out =
      running() && std::chrono::abs(sounds - line_.forward(time_of(stamp.frame))) > largest_move;
  const bool rejoining = !running() || far_out;
  if (rejoining) rejoin(stamp);
  if (rejoining || stamp.xrun) {
    recent_.clear();
    lows_.clear();
  }

  const StreamTime time = time_of(stamp.frame);
  const Duration length = time_of(stamp.frame + stamp.frames) - time;
  recent_.push_back({time, sounds.time_since_epoch() - time.time_since_epoch(), stamp.latency + length});
  if (drop_stale_points() || stamp.xrun || far_out) ++xruns_;
  measure_drift(recent_.back());
  if (rejoining) return Change::rejoined;

  Duration offset = Duration::max();
  for (const Point& point : recent_) offset = std::min(offset, offset_at(point, time));
  const DaemonTime estimate{time.time_since_epoch() + offset};
  const Duration strayed = std::chrono::abs(estimate - line_.forward(time));
  error_ += (strayed - error_) / 16;
  if (strayed < worth_refining) return Change::none;
  line_ = {time, estimate, drift_};
  return strayed < worth_hurrying ? Change::refined : Change::moved;
}

void AudioClock::rejoin(const Stamp& stamp) {
  origin_ = StreamTime{};
  origin_ = StreamTime{line_.backward(stamp.taken + stamp.latency) - time_of(stamp.frame)};
}

bool AudioClock::drop_stale_points() {
  const StreamTime now = recent_.back().time;
  while (recent_.size() > fewest_points && now - recent_.front().time > window) recent_.pop_front();

  const auto offset = [&](const Point& point) { return offset_at(point, now); };
  const Duration least = offset(std::ranges::min(recent_, {}, offset));
  const auto late = std::find_if(recent_.rbegin(), recent_.rend(), [&](const Point& point) {
                      return offset(point) - least < step_size;
                    }).base();
  if (recent_.end() - late < step_points || now - late->time < step_time) return false;
  recent_.erase(recent_.begin(), late);
  lows_.clear();
  return true;
}

void AudioClock::measure_drift(const Point& point) {
  constexpr std::size_t apart = 4;
  constexpr std::size_t most_slopes = 128;
  constexpr double largest_drift = 2e-3;
  const auto bucket_of = [](const Point& of) { return of.time.time_since_epoch() / bucket; };
  if (!lows_.empty() && bucket_of(lows_.back()) == bucket_of(point)) {
    if (point.offset < offset_at(lows_.back(), point.time)) lows_.back() = point;
    return;
  }
  if (lows_.size() > apart) {
    slopes_.push_back(to_seconds(lows_.back().offset - lows_.front().offset) /
                      to_seconds(lows_.back().time - lows_.front().time));
    lows_.pop_front();
    if (slopes_.size() > most_slopes) slopes_.pop_front();
  }
  lows_.push_back(point);
  // The median ignores a small step that went unnoticed, once the slopes across it are a minority.
  if (slopes_.size() < 3) return;
  std::vector<double> sorted(slopes_.begin(), slopes_.end());
  const auto middle = sorted.begin() + std::ssize(sorted) / 2;
  std::ranges::nth_element(sorted, middle);
  drift_ = std::clamp(*middle, -largest_drift, largest_drift);
}

}  // namespace tactus
