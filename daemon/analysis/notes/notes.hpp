// Notes for any song. `hear` reads its audio once, and `make_notes` then makes any level of that:
//
//   onset_times, onset_sound   where sounds start; how loud, how high and how long each is
//   bars, repeats              those on the grid, bar by bar; which bars are the same
//   rhythm, lanes              which of a bar's sounds get a note, and in which lane
//   hands                      what two hands can play
#pragma once

#include <tactus/chart.hpp>

#include "daemon/analysis/notes/hearing.hpp"
#include "daemon/analysis/notes/level.hpp"

namespace tactus::charting {

inline constexpr int usual_lanes = 4;
inline constexpr int most_lanes = 10;

/// By time, then lane, and always the same for the same arguments. Throws `Error` unless there are from 1 to
/// `most_lanes` lanes.
std::vector<Note> make_notes(const Hearing& hearing, const TempoMap& tempo, const Level& level, int lanes);

/// Gives `chart` those notes on its own tempo map, with their lanes and the level's name.
void fill_chart(Chart& chart, const Hearing& hearing, const Level& level, int lanes);

}  // namespace tactus::charting
