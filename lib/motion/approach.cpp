#include <tactus/motion.hpp>

#include <algorithm>
#include <numbers>

#include "lib/motion/ranges.hpp"

namespace tactus {
namespace {

Placement on_fan(const Approach& fan, int lane, double progress) {
  check_range("a fan's spread in degrees", fan.spread_degrees, 0, 360);
  check_range("a fan's start scale", fan.start_scale, 0);
  const double side = fan.lanes == 1 ? 0 : lane / (fan.lanes - 1.0) - 0.5;
  const double angle = side * fan.spread_degrees * std::numbers::pi / 180;
  return {fan.width / 2 * (1 + progress * std::sin(angle)), fan.height * progress * std::cos(angle),
          fan.start_scale + (1 - fan.start_scale) * std::clamp(progress, 0.0, 1.0)};
}

}  // namespace

double Approach::progress(const Frame& frame, Position time) const {
  check_range("an approach's lead in seconds", to_seconds(lead), 0.001);
  return 1 - to_seconds(frame.time_until(time)) / to_seconds(lead);
}

Placement Approach::place(int lane, double progress) const {
  check_range("an approach's lanes", lanes, 1, Chart::max_lanes);
  check_range("an approach's width", width);
  check_range("an approach's height", height);
  check_finite("a note's progress", progress);
  const double across = (lane + 0.5) / lanes;
  switch (layout) {
    case Layout::falling: return {width * across, height * progress};
    case Layout::side_scrolling: return {width * (1 - progress), height * across};
    case Layout::fan: return on_fan(*this, lane, progress);
  }
  throw Error("a layout must be falling, side_scrolling or fan");
}

std::string_view to_string(Layout layout) {
  if (layout == Layout::falling) return "falling";
  return layout == Layout::fan ? "fan" : "side_scrolling";
}

}  // namespace tactus
