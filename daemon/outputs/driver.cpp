#include "daemon/outputs/driver.hpp"

namespace tactus {

std::unique_ptr<Driver> make_driver(const OutputSettings& settings) {
  switch (settings.protocol) {
    case Protocol::os2l: return make_os2l_driver(settings.qlcplus);
    case Protocol::artnet: return make_artnet_driver(settings.timecode_rate.value_or(TimecodeRate::fps30));
    case Protocol::midi: return make_midi_driver(settings);
    case Protocol::sacn:
    case Protocol::artdmx: return make_dmx_driver(settings);
    case Protocol::link: return make_link_driver();
    case Protocol::osc: break;
  }
  return make_osc_driver(settings, settings.name.empty() && settings.latency > Duration{});
}

const Timeline& timeline_of(History history, const DueEvent& due) {
  const Timeline* own = find_epoch(history, due.event.epoch);
  return own ? *own : timeline_at(history, due.time);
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
