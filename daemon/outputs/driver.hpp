// What turns the music into one protocol's messages.
#pragma once

#include <functional>

#include "daemon/actions/actions.hpp"
#include "daemon/detection/detector.hpp"
#include "daemon/outputs/billing.hpp"
#include "daemon/outputs/output_settings.hpp"
#include "daemon/outputs/section_index.hpp"

namespace tactus {

/// What every output shares, beside the timelines.
struct LiveValues {
  InputLevels levels;
  double confidence = 1;
  double bar_confidence = 1;
  std::optional<double> energy;  ///< Only while listening.
  /// A bar on which phrases begin. Without one, they follow the song's sections.
  std::optional<std::int64_t> phrase_bar;

  bool is_listening() const { return energy.has_value(); }
};

/// More than rounding moves a time by, and less than anyone notices.
inline constexpr Duration instant = std::chrono::microseconds{1};

/// A tool that starts later is told what it must know within this time.
inline constexpr Duration state_repeat = std::chrono::seconds{2};

/// What outlasts a driver, which a mute or new settings replace.
struct DriverMemory {
  std::string look;
  std::uint8_t sequence = 0;
};

/// A driver's view of one turn of the engine, and where its messages go.
struct Outlet {
  History history;
  const LiveValues& live;
  SectionIndex& sections;
  DaemonTime time;  ///< The moment of the music that a message sent now stands for: now, plus the latency.
  Duration latency;
  std::function<void(proto::Bytes)> send;
  std::vector<LinkPulse>& pulses;
  const std::optional<Billing>& standby;  ///< Nothing without a set list.
  const PortFacts& port;
  DriverMemory& memory;
  std::function<void(const std::string&)> warn;  ///< The same text is not given again for a while.
};

/// Pure logic. Calls come in the order of the music, but for cues that have had to wait.
class Driver {
 public:
  Driver() = default;
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  /// The first is the state.
  virtual void event(const DueEvent& due, const Outlet& outlet) = 0;
  /// The music has come into a cue with an end, which may have been given as an event just before. `key`
  /// names it until it is let go.
  virtual void hold(std::uint64_t /*key*/, const DueEvent& /*cue*/, const Outlet& /*outlet*/) {}
  virtual void let_go(std::uint64_t /*key*/, const DueEvent& /*cue*/, const Outlet& /*outlet*/) {}
  /// Sends what is due by `time` and is no event, and tells when more will be.
  virtual DaemonTime run_until(DaemonTime /*time*/, const Outlet& /*outlet*/) { return DaemonTime::max(); }
  virtual void new_levels(const Outlet& /*outlet*/) {}
  /// From when on it can take another cue, on the clock of `Outlet::time`. No tool takes any number at once.
  virtual DaemonTime ready_for_cue() const { return DaemonTime::min(); }
  virtual bool takes_divisions() const { return false; }
  /// Lets go of all that it holds: another driver takes over.
  virtual void release_all(const Outlet& /*outlet*/) {}
  /// The same, and tells the tool that the music has stopped: the output is being muted or closed.
  virtual void close(const Outlet& outlet) { release_all(outlet); }
  /// Sends something that the tool reacts to. Throws `Error` if there is no such thing.
  virtual void test(const Outlet& outlet) = 0;
};

std::unique_ptr<Driver> make_driver(const OutputSettings& settings);

/// With `tell_wait`, each standard message ends with the ms until it is due.
std::unique_ptr<Driver> make_osc_driver(const OutputSettings& settings, bool tell_wait);
std::unique_ptr<Driver> make_os2l_driver(std::optional<bool> qlcplus);
std::unique_ptr<Driver> make_artnet_driver(TimecodeRate rate);
std::unique_ptr<Driver> make_midi_driver(const OutputSettings& settings);
std::unique_ptr<Driver> make_dmx_driver(const OutputSettings& settings);
std::unique_ptr<Driver> make_link_driver();

/// An event that stands wherever the music is at `time`.
inline DueEvent moment_of(History history, DaemonTime time, EventType type = EventType::beat) {
  return {time, event_at(history, time, type)};
}

/// The event's own, which may be one that takes no time.
const Timeline& timeline_of(History history, const DueEvent& due);

/// When the timeline in force at `time` will reach `position` in the same pass, a moment after; or never.
DaemonTime time_of_reaching(History history, DaemonTime time, Position position);

}  // namespace tactus
