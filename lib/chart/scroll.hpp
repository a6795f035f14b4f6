// What a chart's changes of scroll and speed do to the screen. Real-time-safe.
#pragma once

#include <tactus/chart.hpp>

namespace tactus {

/// The room between two positions, in quarter notes of the usual size. Negative if `to` is the earlier.
double scrolled_between(const Chart& chart, const TempoMap& tempo, Position from, Position to);
/// The factor on every distance while the song is at `position`.
double scroll_speed_at(const Chart& chart, Position position);

}  // namespace tactus
