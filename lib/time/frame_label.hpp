#pragma once

#include <string>
#include <string_view>

namespace tactus {

/// What timecode reads. How long after 00:00:00:00 that is depends on its rate.
struct FrameLabel {
  static constexpr int seconds_in_day = 24 * 3600;

  int seconds = 0;  ///< With the minutes and hours.
  int frames = 0;
  friend auto operator<=>(FrameLabel, FrameLabel) = default;

  static FrameLabel of(int hours, int minutes, int seconds, int frames) {
    return {(hours * 60 + minutes) * 60 + seconds, frames};
  }
  int hour() const { return seconds / 3600; }
  int minute() const { return seconds / 60 % 60; }
  int second() const { return seconds % 60; }
};

/// `01:00:00:00`, `01:00:00;00` or `1:00:00`. Throws `Error`.
FrameLabel parse_frame_label(std::string_view text);
std::string to_string(FrameLabel label);

}  // namespace tactus
