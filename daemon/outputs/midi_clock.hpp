#pragma once

#include "daemon/outputs/driver.hpp"

namespace tactus {

/// MIDI clock, with start, stop, continue and the song position.
class MidiClock {
 public:
  explicit MidiClock(MidiSettings settings) : settings_(settings) {}

  void event(const DueEvent& due, const Outlet& outlet);
  DaemonTime run_until(DaemonTime time, const Outlet& outlet);
  void stop(const Outlet& outlet);
  void test(const Outlet& outlet) const;

 private:
  void locate(const Timeline& timeline, Position position, const Outlet& outlet);
  void send_position(const Outlet& outlet) const;
  DaemonTime run_with_music(DaemonTime time, const Outlet& outlet);
  /// `starts` is when the music's first clock will come.
  DaemonTime run_idle(DaemonTime time, DaemonTime starts, const Outlet& outlet);

  MidiSettings settings_;
  std::optional<std::int64_t> next_;  ///< The next clock, while the music ticks.
  bool running_ = false;              ///< As the receiver was last told.
  bool from_top_ = false;             ///< It is to be sent a start, and not a continue.
  int selected_ = 0;
  DaemonTime last_clock_;
};

}  // namespace tactus
