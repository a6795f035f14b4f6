#pragma once

#include "daemon/outputs/tool_clock.hpp"
#include "daemon/outputs/values.hpp"

namespace tactus {

/// Decides when each of an output's mappings fires. What that sends is up to the protocol.
class MappedDriver : public Driver {
 public:
  void event(const DueEvent& due, const Outlet& outlet) override;
  void hold(std::uint64_t key, const DueEvent& cue, const Outlet& outlet) override;
  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override;
  void new_levels(const Outlet& outlet) override;
  bool takes_divisions() const override;
  void close(const Outlet& outlet) override;
  void test(const Outlet& outlet) override;

 protected:
  struct Firing {
    const Mapping& mapping;
    std::size_t index;  ///< Of the mapping.
    const Values& values;
    std::uint64_t hold = 0;  ///< The key of the cue that holds it, if any.
  };

  explicit MappedDriver(std::vector<Mapping> mappings);

  virtual void fire(const Firing& firing, const Outlet& outlet) = 0;
  /// Another song is the current one, or stands by.
  virtual void new_billing(const DueEvent& /*due*/, const Outlet& /*outlet*/) {}
  /// In a test, between the other messages and the beat's.
  virtual void test_beat(const DueEvent& /*beat*/, const Outlet& /*outlet*/) {}

  const std::vector<Mapping>& mappings() const { return mappings_; }

 private:
  bool maps(Mapping::On on) const;
  void follow_songs(const DueEvent& due, const Outlet& outlet);
  bool needs_resync(DaemonTime time, Quarters bar, const LiveValues& live);
  void follow_tempo(DueEvent due, const Outlet& outlet);
  void send_each(Mapping::On on, const DueEvent& due, const Outlet& outlet);
  void send(const Mapping& mapping, const DueEvent& due, const Outlet& outlet, std::uint64_t hold = 0);

  std::vector<Mapping> mappings_;
  std::vector<DaemonTime> ramps_due_;  ///< Beside the mappings.
  bool pulls_tool_;
  std::optional<State> state_;
  std::optional<int> track_;
  std::optional<Billing> standby_;
  ToolClock tool_;
  DaemonTime repeat_tempo_at_;
};

}  // namespace tactus
