#include "lib/chase/landing.hpp"

#include <algorithm>

#include "lib/timeline/ticks.hpp"

namespace tactus {

std::optional<Position> beat_between(const TempoMap& map, Position from, Position to) {
  const auto beat = first_tick_from(map, {1, 1}, from);
  if (!beat) return std::nullopt;
  const Position position = map.position_at(Beats{static_cast<double>(*beat)});
  return position <= to ? std::optional{position} : std::nullopt;
}

Position landing_of(const Timeline& song, Position reported, Duration reach) {
  const Position earliest = reported - reach;
  if (earliest <= Position{} && reported >= Position{}) return {};
  Position landing = beat_between(*song.tempo, earliest, reported).value_or(reported);
  if (song.chart) {
    const auto cue = std::ranges::lower_bound(song.chart->cues, earliest, {}, &Cue::time);
    if (cue != song.chart->cues.end()) landing = std::min(landing, cue->time);
  }
  return landing;
}

}  // namespace tactus
