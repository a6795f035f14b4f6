// How hard a chart is, as data.
#pragma once

#include <tactus/time.hpp>

#include <array>
#include <string_view>

namespace tactus::charting {

struct Level {
  std::string_view name;
  double notes_a_second;  ///< At most, where the song is loudest. A chord counts as one.
  double share;           ///< Of a bar's sounds, the most that get a note.
  double off_beat;        ///< What a sound between beats counts for, beside one on a beat.
  int chords_a_bar;
  bool plays_during_holds;
  /// The least time to the next note: of either hand, of the same hand, and in the same lane.
  Duration gap;
  Duration hand_gap;
  Duration lane_gap;
};

/// From the easiest.
extern const std::array<Level, 3> levels;

/// Throws `Error`, which lists the names.
const Level& level_named(std::string_view name);

}  // namespace tactus::charting
