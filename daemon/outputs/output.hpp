#pragma once

#include <deque>

#include "daemon/actions/drops.hpp"
#include "daemon/outputs/driver.hpp"
#include "daemon/outputs/event_feed.hpp"
#include "daemon/outputs/held_cues.hpp"
#include "daemon/outputs/lateness.hpp"

namespace tactus {

/// What all outputs share.
struct OutputContext {
  const Schedule& schedule;
  Actions& actions;
  Drops& drops;
  LiveValues live;
  SectionIndex sections;
  Lateness lateness;
  std::optional<Billing> standby;
  std::vector<std::string> warnings;
};

/// One tool that is sent messages when they are due. It keeps its place among the events for as long as it
/// exists, through a mute and through new settings, so that it is given no cue twice. Pure logic.
class Output {
 public:
  /// A lamp does better to miss a beat than to flash off it. Cues and states are sent however late.
  static constexpr Duration latest_tick = std::chrono::milliseconds{100};
  /// But for a cue that has waited this long behind others, for a tool that cannot take them all.
  static constexpr Duration longest_queue = std::chrono::seconds{30};

  /// A subscriber has a number in the place of a name. The context must outlive the output.
  Output(OutputContext& context, OutputSettings settings, std::uint64_t subscriber = 0)
      : context_(context),
        settings_(std::move(settings)),
        subscriber_(subscriber),
        silent_(settings_.muted),
        port_{.is_qlcplus = settings_.to.port == PortFacts::qlcplus_port} {}

  const OutputSettings& settings() const { return settings_; }
  /// Takes all but the mute.
  void change(OutputSettings settings, DaemonTime now);
  void set_trim(Duration trim) { settings_.trim = trim; }
  /// At once, or for the events from `line` on.
  void mute(bool on, std::optional<DaemonTime> line, DaemonTime now);
  /// Tells a receiver that has just come of the state.
  void greet(const PortFacts& port, DaemonTime now);
  /// How long before its time a message must leave.
  Duration latency() const { return settings_.total_latency() + port_.delay; }
  /// Throws `Error`.
  void test(DaemonTime now);
  void send_levels(DaemonTime now);
  /// Releases every trigger and says that the music has stopped.
  void close(DaemonTime now);

  /// Sends what is due, up to so many events. Gives when to call again.
  DaemonTime serve(DaemonTime now, int most_events);

 private:
  Outlet outlet_at(DaemonTime now);
  /// False if there were more than `most_events`.
  bool send_until(DaemonTime until, const Outlet& outlet, int& most_events);
  /// With `has_all_cues`, none that is due by then waits for the driver.
  DaemonTime run_until(DaemonTime time, const Outlet& outlet, bool has_all_cues = false);
  void give(const DueEvent& due, const Outlet& outlet);
  bool is_stale(const DueEvent& due, const Outlet& outlet);
  void set_silent(bool silent, DaemonTime from, const Outlet& outlet);
  /// A fresh driver, which starts at `time`.
  void renew_driver(DaemonTime time, const Outlet& outlet);

  OutputContext& context_;
  OutputSettings settings_;
  std::uint64_t subscriber_;
  std::optional<EventFeed> feed_;   ///< From its first turn on.
  std::unique_ptr<Driver> driver_;  ///< Likewise, but null while it is silent.
  bool silent_;                     ///< Follows `settings_.muted` when each line comes.
  PortFacts port_;
  DriverMemory memory_;
  HeldCues held_;
  DaemonTime sending_for_;  ///< The moment of the music that the next message stands for.
  std::deque<std::pair<DaemonTime, bool>> mutes_;
  std::pair<std::uint32_t, std::int64_t> visit_;  ///< The epoch and the pass of the latest event.
  DaemonTime ran_until_;
};

}  // namespace tactus
