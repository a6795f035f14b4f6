#include "daemon/timecode/clock_reader.hpp"

#include <utility>

namespace tactus {

using namespace std::chrono_literals;

ClockReader::Reading ClockReader::reading_at(std::int64_t clock, bool runs) const {
  return {{static_cast<double>(clock) / midi::clocks_per_quarter}, runs};
}

std::optional<ClockReader::Reading> ClockReader::read(proto::ByteView message, StreamTime time) {
  if (message.empty()) return std::nullopt;
  const std::uint8_t status = message[0];
  if (status == midi::clock) return count_clock(time);
  const bool locates = status == midi::song_position && message.size() == 3;
  if (!locates && status != midi::start && status != midi::resume && status != midi::stop)
    return std::nullopt;
  was_told_ = true;
  idle_clocks_ = perhaps_lost_ = 0;
  last_.reset();
  if (!locates) running_ = status != midi::stop;
  if (status == midi::resume) return std::nullopt;
  if (status == midi::stop) return reading_at(std::max<std::int64_t>(next_ - 1, 0), false);
  next_ = locates ? (message[1] + 128 * message[2]) * midi::clocks_per_sixteenth : 0;
  return reading_at(next_, false);
}

std::optional<ClockReader::Reading> ClockReader::count_clock(StreamTime time) {
  const auto before = std::exchange(last_, time);
  if (!running_) {
    idle_clocks_ += was_told_ ? 0 : 1;
    return std::nullopt;
  }
  const Duration gap = before ? time - *before : period_;
  // Clocks that were held up come in a burst. If the pace is as it was, those of the gap were lost.
  const std::int64_t lost = std::exchange(perhaps_lost_, 0);
  if (lost > 0 && gap > period_ / 2 && gap < 2 * period_) next_ += lost;
  if (lost == 0 && period_ > 0s && gap > 4 * period_) {
    if (gap < 10s) perhaps_lost_ = (gap + period_ / 2) / period_ - 1;
    ++next_;
    return std::nullopt;
  }
  if (gap > period_ / 4) period_ = period_ == 0s ? gap : period_ + (gap - period_) / 32;
  return reading_at(next_++, true);
}

}  // namespace tactus
