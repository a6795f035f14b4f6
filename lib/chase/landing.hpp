// A report shows a jump only after the player has gone on a little from it. Songs are cut at beats and cues,
// so these tell where it most likely was. Real-time-safe.
#pragma once

#include "lib/timeline/timeline.hpp"

namespace tactus {

/// The first beat from `from` up to `to`, both included.
std::optional<Position> beat_between(const TempoMap& map, Position from, Position to);
/// The song's start, or else the first beat or cue, at most `reach` before `reported`; or else that itself.
Position landing_of(const Timeline& song, Position reported, Duration reach);

}  // namespace tactus
