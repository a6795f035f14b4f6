#pragma once

#include <tactus/client.hpp>

#include "lib/chart/sections.hpp"
#include "lib/transport/schedule.hpp"

namespace tactus {

/// What a transport plays.
struct Song {
  std::shared_ptr<const TempoMap> tempo;  ///< Null while nothing is loaded.
  std::shared_ptr<const Chart> chart;     ///< May be null.
  std::shared_ptr<const Sound> sound;     ///< May be null.
  Position origin;                        ///< Position 0, or beat 0 or the first event if that is earlier.
  std::optional<Position> end;            ///< A metronome has none, nor has a tempo of unknown length.
  Position loop_end;  ///< Where the whole song goes round: the end of its audio, which cues may outlast.
  std::shared_ptr<const std::vector<Section>> sections;  ///< Null if there is no chart.
  std::vector<Loop> vamps;                               ///< By their ends. Each repeats until it is left.
  Track track;

  static Song metronome(Bpm bpm, Meter meter);
  /// Ends with its audio, or later if a cue or note needs that. With no length, it ends one bar after its
  /// last event, if it has any.
  static Song of(std::shared_ptr<const Chart> chart, std::shared_ptr<const Sound> sound = {});

  /// As `find_section` has it. Throws `Error` if there is none, and names those that there are.
  const Section& section(std::string_view name, Position position) const;
  /// Where that section starts, or else the first cue with that id. Throws as `section` does.
  Position start_of(std::string_view name, Position position) const;
  /// Throws `Error` for a start that it does not reach.
  void check(const Entrance& entrance) const;
};

}  // namespace tactus
