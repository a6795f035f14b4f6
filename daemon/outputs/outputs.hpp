// Everyone who is sent messages when they are due: the configured outputs, and subscribers with no library.
#pragma once

#include <map>
#include <utility>

#include "daemon/outputs/output.hpp"
#include "daemon/outputs/shared_addresses.hpp"
#include "lib/verbs/values.hpp"

namespace tactus {

/// Pure logic: it has no socket and reads no clock.
class Outputs {
 public:
  static constexpr std::size_t max_outputs = 256;

  /// The references must outlive this.
  Outputs(const Schedule& schedule, Actions& actions, Drops& drops) : context_{schedule, actions, drops} {}

  /// Replaces the configured outputs. One that stays, by its name or else by its tool, keeps its place in the
  /// music. It keeps its trim unless its tool changes, and its mute unless the settings change theirs.
  void configure(std::span<const OutputSettings> outputs, DaemonTime now);
  /// Throws `Error` for a verb of the outputs that cannot be obeyed. Passes over any other.
  void check(const verb::Any& value) const;
  /// At once, or from `line` on. Throws `Error`.
  void obey(const verb::Any& value, std::optional<DaemonTime> line, DaemonTime now);
  /// The output's receiver has just connected, and is told the state afresh.
  void greet(const std::string& name, const PortFacts& port, DaemonTime now);
  /// False if that song stood by already.
  bool set_standby(const Billing& song) { return std::exchange(context_.standby, song) != song; }
  /// What the drivers have had to say, but for what was said lately.
  std::vector<std::string> take_warnings(DaemonTime now);
  /// Whether Link's peers are led.
  bool leads_link() const;

  /// Adds a subscriber of that number, or changes what it gets.
  void subscribe(std::uint64_t number, Signals signals, Duration ahead, DaemonTime now);
  void unsubscribe(std::uint64_t number) { subscribers_.erase(number); }

  void advance(DaemonTime now);
  DaemonTime next_wake() const { return next_wake_; }
  void hear(const LiveValues& live, DaemonTime now);
  /// As the operator or the listener last had it.
  std::int64_t phrase_bar() const { return context_.live.phrase_bar.value_or(0); }
  /// For another song or source.
  void forget_live_values() { context_.live = {}; }
  /// Releases every trigger and says that the music has stopped, as the daemon ends.
  void close(DaemonTime now);

  /// As they are now, with the operator's changes.
  std::vector<OutputSettings> settings() const;
  Duration largest_latency() const;
  const Lateness& lateness() const { return context_.lateness; }
  SharedAddresses& shared_addresses() { return shared_addresses_; }

 private:
  struct Configured {
    std::unique_ptr<Output> output;
    bool muted_in_settings = false;
  };

  /// Throws `Error`.
  Output& named(const std::string& name) const;
  void start_phrase(DaemonTime time);

  OutputContext context_;
  std::vector<Configured> configured_;
  std::map<std::uint64_t, Output> subscribers_;
  SharedAddresses shared_addresses_;
  std::map<std::string, DaemonTime> warned_;
  DaemonTime next_wake_;
};

}  // namespace tactus
