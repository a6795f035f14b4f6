#pragma once

#include "lib/transport/schedule.hpp"

namespace tactus {

/// Finds a tempo in the times of a run of taps.
class TapTempo {
 public:
  struct Grid {
    StreamTime beat;  ///< The last tap, as the fitted line has it.
    Duration period;
  };

  /// A grid, from the second tap of a run on. A long gap, or a tap far off the beat, starts a new run.
  std::optional<Grid> tap(StreamTime time);

 private:
  std::vector<StreamTime> taps_;
};

}  // namespace tactus
