// Timecode: its four rates here, and beside this what reads it from LTC and from MIDI. All is pure logic.
#pragma once

#include <tactus/time.hpp>

#include "lib/time/frame_label.hpp"

namespace tactus {

/// Numbered as MIDI and Art-Net number them.
enum class TimecodeRate : std::uint8_t { fps24, fps25, drop_frame, fps30 };

/// `24`, `25`, `29.97` or `30`. Throws `Error`.
TimecodeRate parse_timecode_rate(std::string_view text);

/// How many frame numbers a second has.
constexpr int labels_of(TimecodeRate rate) {
  return rate == TimecodeRate::fps24 ? 24 : rate == TimecodeRate::fps25 ? 25 : 30;
}
constexpr double frames_per_second(TimecodeRate rate) {
  return rate == TimecodeRate::drop_frame ? 30'000 / 1001.0 : labels_of(rate);
}

/// Frames are counted from 00:00:00:00. Labels go round after a day. Both are real-time-safe.
std::int64_t frame_of(FrameLabel label, TimecodeRate rate);
FrameLabel label_of(std::int64_t frame, TimecodeRate rate);

/// A song's positions as frames of its timecode.
struct FrameScale {
  FrameLabel start;
  TimecodeRate rate = TimecodeRate::fps30;

  double frames_at(Position position) const {
    return static_cast<double>(frame_of(start, rate)) + to_seconds(position) * frames_per_second(rate);
  }
  Position position_at(double frames) const {
    return at_seconds((frames - static_cast<double>(frame_of(start, rate))) / frames_per_second(rate));
  }
};

}  // namespace tactus
