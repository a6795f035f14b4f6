// The daemon's clock is this machine's monotonic clock. Real-time-safe.
#pragma once

#include "lib/timeline/timeline.hpp"

namespace tactus {

inline DaemonTime daemon_time(LocalTime time) { return DaemonTime{time.time_since_epoch()}; }
inline LocalTime local_time(DaemonTime time) { return LocalTime{time.time_since_epoch()}; }
inline DaemonTime daemon_now() { return daemon_time(std::chrono::steady_clock::now()); }

}  // namespace tactus
