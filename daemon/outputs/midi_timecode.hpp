#pragma once

#include "daemon/outputs/driver.hpp"

namespace tactus {

/// MIDI timecode: quarter frames while the music runs, and a full frame at each start, stop and jump.
class MidiTimecode {
 public:
  explicit MidiTimecode(TimecodeRate rate) : rate_(rate) {}

  void event(const DueEvent& due, const Outlet& outlet);
  DaemonTime run_until(DaemonTime time, const Outlet& outlet);
  void test(const Outlet& outlet);

 private:
  void locate(const Timeline& timeline, Position position, const Outlet& outlet);

  TimecodeRate rate_;
  std::optional<bool> running_;
  std::int64_t next_ = 0;  ///< Quarter frames since 00:00:00:00.
  DaemonTime repeat_at_;
};

}  // namespace tactus
