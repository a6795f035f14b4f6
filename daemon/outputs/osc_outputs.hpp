// Plain OSC messages, each sent when due, to the configured outputs and to subscribers with no library.
#pragma once

#include "daemon/detect/detector.hpp"
#include "daemon/engine/actions.hpp"
#include "daemon/engine/drops.hpp"
#include "daemon/outputs/event_feed.hpp"
#include "daemon/outputs/signals.hpp"
#include "proto/osc.hpp"

namespace tactus {

struct OutputSettings {
  proto::Endpoint to;
  Signals signals;
  Duration latency{};  ///< Positive sends earlier.
};

/// Pure logic: it has no socket and reads no clock.
class OscOutputs {
 public:
  static constexpr std::size_t max_outputs = 256;
  static constexpr std::size_t max_subscribers = 256;
  static constexpr std::size_t max_subscribers_per_address = 16;
  static constexpr Duration longest_latency = std::chrono::seconds{2};
  static constexpr Duration lease = std::chrono::seconds{60};
  /// A lamp does better to miss a beat than to flash off it. Cues and states are always sent.
  static constexpr Duration latest_tick = std::chrono::milliseconds{100};

  OscOutputs(std::span<const OutputSettings> outputs, const Schedule& schedule, DaemonTime now, Drops& drops);

  /// Subscribes or renews. Throws `Error` when the table is full.
  void subscribe(const Peer& peer, Signals signals, Duration ahead, const Schedule& schedule, DaemonTime now);
  void unsubscribe(const proto::Endpoint& endpoint);

  void advance(const Schedule& schedule, DaemonTime now, Actions& actions);
  DaemonTime next_wake() const;
  void send_levels(const InputLevels& levels, Actions& actions) const;
  /// Tells everyone that the music has stopped, as the daemon ends.
  void close(Actions& actions) const;

  std::size_t subscribers() const { return targets_.size() - configured_; }
  /// Of the latest ticks: the lateness that this share of them stayed within.
  Duration lateness(double share) const;

 private:
  struct Target {
    Peer peer;
    Signals signals;
    Duration latency{};
    std::optional<std::size_t> output;  ///< Nothing for a subscriber.
    DaemonTime renewed;
    EventFeed feed;
  };

  void send(const Target& target, const DueEvent& due, DaemonTime now, Actions& actions);

  std::vector<Target> targets_;  ///< The configured ones first.
  std::size_t configured_;
  std::vector<Duration> lateness_;  ///< A ring.
  std::size_t ticks_ = 0;
  Drops& drops_;
};

}  // namespace tactus
