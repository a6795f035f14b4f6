#include "daemon/timecode/rate.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/text/text.hpp"

namespace tactus {
namespace {

// Drop-frame leaves out labels 0 and 1 of each minute but every tenth.
constexpr std::int64_t in_ten_minutes = 17'982;
constexpr std::int64_t in_short_minute = 1798;

}  // namespace

TimecodeRate parse_timecode_rate(std::string_view text) {
  const double fps = parse_number(text).value_or(0);
  if (fps == 24) return TimecodeRate::fps24;
  if (fps == 25) return TimecodeRate::fps25;
  if (fps == 29.97) return TimecodeRate::drop_frame;
  if (fps == 30) return TimecodeRate::fps30;
  throw Error("it must be 24, 25, 29.97 or 30, not " + in_quotes(text));
}

std::int64_t frame_of(FrameLabel label, TimecodeRate rate) {
  const std::int64_t frame = std::int64_t{label.seconds} * labels_of(rate) + label.frames;
  if (rate != TimecodeRate::drop_frame) return frame;
  const std::int64_t minutes = label.seconds / 60;
  // A label that is left out means the first that is not.
  const bool is_dropped = label.second() == 0 && label.frames < 2 && minutes % 10 != 0;
  return frame + (is_dropped ? 2 - label.frames : 0) - 2 * (minutes - minutes / 10);
}

FrameLabel label_of(std::int64_t frame, TimecodeRate rate) {
  if (rate == TimecodeRate::drop_frame) {
    frame += 18 * (frame / in_ten_minutes) +
             2 * (std::max<std::int64_t>(frame % in_ten_minutes - 2, 0) / in_short_minute);
  }
  return {static_cast<int>(frame / labels_of(rate) % FrameLabel::seconds_in_day),
          static_cast<int>(frame % labels_of(rate))};
}

}  // namespace tactus
