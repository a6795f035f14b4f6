#include "lib/timeline/ticks.hpp"

#include <algorithm>

#include "lib/time/grid.hpp"

namespace tactus {
namespace {

/// A count that no map reaches: the division has no more ticks.
constexpr auto never = static_cast<std::int64_t>(grid::largest_count);

Quarters quarters_of(const TempoMap& map, Fraction beats, std::int64_t count) {
  return map.quarters_at(Beats{static_cast<double>(count) * static_cast<double>(beats.numerator) /
                               static_cast<double>(beats.denominator)});
}

double count_at(const TempoMap& map, Fraction beats, Quarters quarters) {
  return map.beats_at(quarters).value * static_cast<double>(beats.denominator) /
         static_cast<double>(beats.numerator);
}

/// `count`, or the first tick after it that the map does not leave out.
std::optional<std::int64_t> ticking_from(const TempoMap& map, Fraction beats, std::int64_t count) {
  // Each round passes at least one stretch with no ticks.
  for (std::size_t round = 0; round <= tempo_segments(map).size() && count < never; ++round) {
    const Quarters quarters = quarters_of(map, beats, count);
    const auto ticking = next_ticking(map, quarters);
    if (!ticking) break;
    if (*ticking == quarters) return count;
    count = std::max(count + 1, -grid::floor_count(1e-6 - count_at(map, beats, *ticking)));
  }
  return std::nullopt;
}

/// A loop that is cut to whole samples can end a hair after a tick, which is then the one at its beginning.
bool doubles_first_tick(const Timeline& timeline, Fraction beats, Position tick) {
  constexpr Duration hair = std::chrono::milliseconds{1};
  if (!timeline.loop || tick >= timeline.loop->end || tick < timeline.loop->end - hair) return false;
  const TempoMap& map = *timeline.tempo;
  const auto first = first_tick_from(map, beats, timeline.loop->begin);
  return first &&
         map.position_at(quarters_of(map, beats, *first)) < std::min(timeline.loop->begin + hair, tick);
}

}  // namespace

std::optional<std::int64_t> first_tick_from(const TempoMap& map, Fraction beats, Position position) {
  // Start from just before: a warp at `position` has ticks on both of its sides.
  std::int64_t count = grid::floor_count(count_at(map, beats, map.quarters_at(position - Duration{2})));
  constexpr int most_ticks_in_two_nanoseconds = 8;
  for (int tried = 0; tried < most_ticks_in_two_nanoseconds; ++tried, ++count) {
    const auto ticking = ticking_from(map, beats, count);
    if (!ticking || map.position_at(quarters_of(map, beats, *ticking)) >= position) return ticking;
    count = *ticking;
  }
  return count;
}

std::optional<CountedTick> next_tick(const Timeline& timeline, Fraction beats, std::int64_t count) {
  const TempoMap& map = *timeline.tempo;
  const auto ticking = ticking_from(map, beats, count);
  if (!ticking) return std::nullopt;
  const Position position = map.position_at(quarters_of(map, beats, *ticking));
  if (doubles_first_tick(timeline, beats, position)) return std::nullopt;
  return CountedTick{*ticking, position};
}

}  // namespace tactus
