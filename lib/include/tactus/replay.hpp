// What a player did, and what the song did meanwhile: all that judging it again needs.
#pragma once

#include <tactus/time.hpp>

#include <string>
#include <vector>

namespace tactus {

struct ReplayRow {
  enum class Action : std::uint8_t {
    press,
    release,
    start,  ///< Play began here, and earlier notes do not count. Only as the first row.
    jump,   ///< The song went from here to `to`, and notes that come again add to the score. Version 1's.
    speed,  ///< The practice speed is `speed` from here.
    stop,   ///< Play ended here, and later notes do not count. Only as the last row.

    // The rest need version 2. All but the last say that the song went from here to `to`.
    seek_keep,     ///< `Judge::seek` under `Rewind::keep`.
    seek_rejudge,  ///< `Judge::seek` under `Rewind::rejudge`.
    wrap,          ///< `Judge::wrap`.
    move,          ///< `Judge::jump`.
    shift,         ///< The clock was corrected, and no note comes again.
    count_in,      ///< The notes from here up to `to` are not judged on this pass.
  };

  Position time;
  int lane = 0;
  Action action = Action::press;
  Position to;
  double speed = 1;
  friend bool operator==(const ReplayRow&, const ReplayRow&) = default;
};

/// In the order of play. Presses and releases between two other rows may be in any order.
using Replay = std::vector<ReplayRow>;

/// The CSV that `tactus judge` reads, as does `load_replay` of <tactus/import.hpp>.
std::string write_replay(const Replay& replay);

}  // namespace tactus
