#pragma once

#include "daemon/timecode/rate.hpp"
#include "lib/transport/schedule.hpp"

namespace tactus {

/// Where another machine's timecode was at one moment.
struct TimecodeReading {
  StreamTime time;
  double frames = 0;  ///< Since 00:00:00:00.
  TimecodeRate rate = TimecodeRate::fps30;
  bool runs = true;  ///< False if the sender only says where it stands, or has jumped to.
};

}  // namespace tactus
