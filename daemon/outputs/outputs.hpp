// Everyone who is sent messages when they are due: the configured outputs, and subscribers with no library.
#pragma once

#include "daemon/actions/drops.hpp"
#include "daemon/outputs/driver.hpp"
#include "daemon/outputs/event_feed.hpp"

namespace tactus {

/// Pure logic: it has no socket and reads no clock.
class Outputs {
 public:
  static constexpr std::size_t max_outputs = 256;
  static constexpr std::size_t max_subscribers = 256;
  static constexpr std::size_t max_subscribers_per_address = 16;
  static constexpr Duration lease = std::chrono::seconds{60};
  /// A lamp does better to miss a beat than to flash off it. Cues and states are always sent.
  static constexpr Duration latest_tick = std::chrono::milliseconds{100};

  /// The references must outlive this.
  Outputs(const Schedule& schedule, Actions& actions, Drops& drops)
      : schedule_(schedule), actions_(actions), drops_(drops) {}

  /// Replaces the configured outputs. One that stays keeps its trim and its mute, and is not disturbed if its
  /// messages are the same.
  void configure(std::span<const OutputSettings> outputs, DaemonTime now);
  /// Obeys `mute`, `unmute`, `latency`, `trim`, `test` and `phrase`; false for another verb. Throws `Error`.
  bool obey(const Command& command, DaemonTime now);
  /// Starts an output afresh, for a receiver that has just come.
  void greet(const std::string& name, DaemonTime now);
  /// Subscribes or renews. Throws `Error` when the table is full.
  void subscribe(const Peer& peer, Signals signals, Duration ahead, DaemonTime now);
  void unsubscribe(const proto::Endpoint& endpoint);

  void advance(DaemonTime now);
  DaemonTime next_wake() const { return next_wake_; }
  void hear(const InputLevels& levels, double confidence, DaemonTime now);
  /// For another song or source.
  void forget_ambience() { ambience_ = {}; }
  /// Releases every trigger and says that the music has stopped, as the daemon ends.
  void close(DaemonTime now);

  /// As they are now, with the operator's changes.
  std::vector<OutputSettings> settings() const;
  Duration largest_latency() const;
  std::size_t subscribers() const { return subscribers_.size(); }
  /// Of the latest ticks: the lateness that this share of them stayed within.
  Duration lateness(double share) const;

 private:
  struct Target {
    OutputSettings settings;  ///< A subscriber's has no name.
    proto::Host local;
    DaemonTime renewed;
    std::optional<EventFeed> feed;  ///< These two are made at its first turn, and given up when it is muted.
    std::unique_ptr<Driver> driver;
    std::pair<std::uint32_t, std::int64_t> visit;  ///< The epoch and the pass of the latest event.
  };

  Target& named(const Command& command);
  Outlet outlet_for(const Target& target, DaemonTime now);
  void open(Target& target, DaemonTime now);
  void close(Target& target, DaemonTime now);
  void serve(Target& target, DaemonTime now);
  bool is_stale(const Target& target, const DueEvent& due, DaemonTime now);

  const Schedule& schedule_;
  Actions& actions_;
  Drops& drops_;
  std::vector<Target> configured_;
  std::vector<Target> subscribers_;
  Ambience ambience_;
  DaemonTime next_wake_;
  std::vector<Duration> lateness_;  ///< A ring.
  std::size_t ticks_ = 0;
};

}  // namespace tactus
