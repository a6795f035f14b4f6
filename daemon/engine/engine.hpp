// The sync engine: audio clock, then schedule, then everyone who follows it.
#pragma once

#include <map>

#include "daemon/engine/sound_planner.hpp"
#include "daemon/engine/sources.hpp"
#include "daemon/server/plain_server.hpp"

namespace tactus {

struct EngineSettings {
  SourceSettings sources;
  std::vector<Division> divisions;
  std::vector<OutputSettings> outputs;
  AccessSettings access;
  Duration lead = std::chrono::milliseconds{50};
  double volume = 1;
  bool click = false;
};

/// What makes one run of the daemon unlike any other. Both must be unpredictable.
struct Identity {
  std::uint64_t boot = 0;
  std::string secret;
};

/// Pure logic: it has no socket, thread or device and never reads a clock. Each call adds to `actions()`,
/// which the caller carries out and clears. After any other call, call `advance`. Not thread-safe.
class Engine {
 public:
  static constexpr double loudest = 2;
  static constexpr std::size_t max_unanswered = 8;

  /// Nothing plays before the first `advance`, so a stream that is opened before it is in time for the start.
  /// Throws `Error` for bad settings.
  Engine(EngineSettings settings, const Identity& identity, LoadedSong song, DaemonTime now);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  void audio_opened(std::string device, int rate);
  void audio_lost();
  void stamp(const Stamp& stamp);
  void hear(const Estimate& estimate, DaemonTime now);
  void read_link(const LinkReading& reading);
  void receive(const Packet& packet, DaemonTime now);
  /// That WebSocket has closed.
  void hang_up(const proto::Endpoint& endpoint) { clients_.hang_up(endpoint); }
  /// Ends the load of that id, with the song or with the cause of its failure.
  void loaded(std::uint64_t id, std::variant<LoadedSong, std::string> result, DaemonTime now);
  /// The output's receiver has just connected, and is told the state afresh.
  void greet(const std::string& output, DaemonTime now) { outputs_.greet(output, now); }
  /// Ends the chore of that id.
  void finished(std::uint64_t id, const Reply& reply);
  /// Takes the outputs, the divisions and the rules of access from `settings`, while the music runs.
  void reconfigure(const EngineSettings& settings, DaemonTime now);
  /// The playing song's chart was saved again.
  void reloaded(const LoadedSong& song, DaemonTime now);

  void advance(DaemonTime now);
  DaemonTime next_wake() const { return next_wake_; }
  /// The last words to the outputs.
  void close(DaemonTime now) { outputs_.close(now); }

  Actions& actions() { return actions_; }
  Drops& drops() { return drops_; }
  const Schedule& schedule() const { return schedule_; }
  const AudioClock& clock() const { return clock_; }
  const Outputs& outputs() const { return outputs_; }
  SourceKind source() const { return sources_ ? sources_->kind() : settings_.sources.first; }
  /// Null unless it is listening.
  const Listening* listening() const { return sources_ ? sources_->listening() : nullptr; }
  /// What `tactus ctl status` prints.
  std::string status(DaemonTime now, bool may_control = true) const;

 private:
  void start(DaemonTime now);
  /// The reply to `clients`.
  std::string list_clients(const proto::Endpoint& asker, DaemonTime now) const;
  Horizon horizon(DaemonTime now) const;
  void dispatch(const proto::OscMessage& message, const Packet& packet, DaemonTime now);
  void take_order(const Order& order, DaemonTime arrived, DaemonTime now);
  /// The text of the reply, or nothing if that comes later. Throws `Error`.
  std::optional<std::string> obey(const Order& order, DaemonTime arrived, DaemonTime now);
  std::uint64_t put_off(const Order& order);
  void answer(const Order& order, const Reply& reply);

  EngineSettings settings_;
  Actions actions_;
  Drops drops_;
  AudioClock clock_;
  std::string device_;
  Schedule schedule_;
  Publication publication_;
  Gate gate_;
  ClientServer clients_;
  SoundPlanner planner_;
  Outputs outputs_;
  PlainServer plain_;

  Song first_song_;  ///< Until the start, from which on the next two exist.
  std::optional<Sources> sources_;
  std::optional<EventFeed> shown_;

  std::map<std::uint64_t, Order> unanswered_;  ///< By the id of their load or chore.
  std::uint64_t last_id_ = 0;
  std::uint64_t last_id_at_stop_ = 0;
  DaemonTime next_wake_;
};

}  // namespace tactus
