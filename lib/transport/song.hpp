#pragma once

#include <tactus/client.hpp>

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

  static Song metronome(Bpm bpm, Meter meter);
  /// Ends with its audio, or later if a cue or note needs that. With no length, it ends one bar after its
  /// last event, if it has any.
  static Song of(std::shared_ptr<const Chart> chart, std::shared_ptr<const Sound> sound = {});

  /// Throws `Error` for a start that it does not reach.
  void check(const Entrance& entrance) const;
};

}  // namespace tactus
