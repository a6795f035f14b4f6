// Where the ticks of a beat or a division stand on a tempo map. Real-time-safe.
#pragma once

#include "lib/timeline/timeline.hpp"

namespace tactus {

/// A tick of a division, counted from beat 0.
struct CountedTick {
  std::int64_t count = 0;
  Position position;
};

/// The count of the first tick of a division, `beats` long, that is at or after `position` and not left out.
std::optional<std::int64_t> first_tick_from(const TempoMap& map, Fraction beats, Position position);

/// The first tick from `count` on that the timeline gives in a pass, whatever its end.
std::optional<CountedTick> next_tick(const Timeline& timeline, Fraction beats, std::int64_t count);

}  // namespace tactus
