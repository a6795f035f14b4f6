#pragma once

#include <tactus/chart.hpp>

#include "lib/verbs/song_request.hpp"

namespace tactus {

/// Gives `chart` the tempo, first beat and metre that `request` states, and keeps the rest of its map.
/// Notes and cues that stand on the chart's own beats move with them.
void retime(Chart& chart, const SongRequest& request);

/// Adds the cues of a request's second chart to its first, which is retimed already. Throws `Error` if that
/// has more than cues.
void add_cues(Chart& chart, const Chart& added, const SongRequest& request);

}  // namespace tactus
