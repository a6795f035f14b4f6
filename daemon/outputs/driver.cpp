#include "daemon/outputs/driver.hpp"

namespace tactus {

std::unique_ptr<Driver> make_driver(const OutputSettings& settings) {
  switch (settings.protocol) {
    case Protocol::os2l: return make_os2l_driver();
    case Protocol::artnet: return make_artnet_driver(settings.fps);
    case Protocol::midi: return make_midi_driver();
    case Protocol::link: return make_link_driver();
    case Protocol::osc: break;
  }
  return make_osc_driver(settings, settings.name.empty() && settings.latency > Duration{});
}

DaemonTime time_of_reaching(History history, DaemonTime time, Position position) {
  const Timeline& timeline = timeline_at(history, time);
  if (timeline.rate == 0) return DaemonTime::max();
  DaemonTime reached = timeline.time_after(timeline.run_to({timeline.place_at(time).pass, position}));
  // The next epoch may move at another speed.
  if (&timeline != &history.back()) reached = std::min(reached, (&timeline + 1)->since);
  return reached + instant > time ? reached + instant : DaemonTime::max();
}

}  // namespace tactus
