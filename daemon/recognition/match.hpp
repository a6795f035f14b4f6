#pragma once

#include <tactus/chart.hpp>
#include <tactus/way.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace tactus {

/// A song of the library, for as long as the daemon runs and its audio stays as it is.
using SongId = std::uint32_t;

struct LibraryProgress {
  std::size_t ready = 0;
  std::size_t waiting = 0;  ///< To be indexed.
  friend bool operator==(LibraryProgress, LibraryProgress) = default;
};

/// Which song is being heard, and where it is.
struct Match {
  enum class Certainty : std::uint8_t {
    ambiguous,  ///< Other places sound the same.
    doubtful,   ///< The last moments do not sound like this place.
    sure,
  };

  SongId song = 0;
  Position position;
  double speed = 1;
  Certainty certainty = Certainty::ambiguous;
  std::uint32_t leg = 0;     ///< Changes with the song, and at each jump.
  Position entered;          ///< Where this leg began, as far as can be told.
  std::optional<Loop> seam;  ///< The DJ has gone round this loop, and so may again.
  /// It is just past a seam, or the sound has just changed. `position` is likely, and cues should wait a
  /// moment.
  bool hesitates = false;
  std::vector<Duration> rivals;  ///< How far off the places in this song are that sound the same.
};

/// What the audio up to `heard` is. That counts from the first sample fed.
struct Recognition {
  Position heard;
  std::optional<Match> match;
};

}  // namespace tactus
