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
    jump,   ///< The song went from here to `to`: a seek or a loop.
    speed,  ///< The practice speed is `speed` from here.
    stop,   ///< Play ended here, and later notes do not count. Only as the last row.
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
