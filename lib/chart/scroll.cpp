#include "lib/chart/scroll.hpp"

#include <algorithm>

namespace tactus {

double scrolled_between(const Chart& chart, const TempoMap& tempo, Position from, Position to) {
  const Position first = std::min(from, to);
  const Position last = std::max(from, to);
  auto change = std::ranges::upper_bound(chart.scrolls, first, {}, &ScrollChange::time);
  double factor = change == chart.scrolls.begin() ? 1 : change[-1].factor;
  double quarters = tempo.quarters_at(first).value;
  double room = 0;
  for (; change != chart.scrolls.end() && change->time < last; ++change) {
    const double next = tempo.quarters_at(change->time).value;
    room += (next - quarters) * factor;
    quarters = next;
    factor = change->factor;
  }
  room += (tempo.quarters_at(last).value - quarters) * factor;
  return from <= to ? room : -room;
}

double scroll_speed_at(const Chart& chart, Position position) {
  const auto after = std::ranges::upper_bound(chart.speeds, position, {}, &SpeedChange::time);
  if (after == chart.speeds.begin()) return 1;
  const SpeedChange& change = after[-1];
  if (position - change.time >= change.ramp) return change.factor;
  const double before = after - 1 == chart.speeds.begin() ? 1 : after[-2].factor;
  return before + (change.factor - before) * (to_seconds(position - change.time) / to_seconds(change.ramp));
}

}  // namespace tactus
