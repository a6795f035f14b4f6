// The sync engine: audio clock, then schedule, then everyone who follows it.
#pragma once

#include <map>

#include "daemon/engine/listening.hpp"
#include "daemon/engine/sound_planner.hpp"
#include "daemon/net/plain_server.hpp"
#include "lib/transport/transport.hpp"

namespace tactus {

struct EngineSettings {
  TransportSettings transport;
  std::optional<ListenSettings> listen;  ///< With these the engine follows input, and plays nothing.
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
  static constexpr std::size_t max_loads = 8;

  /// Nothing plays before the first `advance`, so a stream that is opened before it is in time for the start.
  /// Throws `Error` for bad settings.
  Engine(EngineSettings settings, const Identity& identity, LoadedSong song, DaemonTime now);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  void audio_opened(std::string device, int rate);
  void audio_lost();
  void stamp(const Stamp& stamp);
  void hear(const Estimate& estimate, DaemonTime now);
  void receive(const Packet& packet, DaemonTime now);
  /// Ends the load of that id, with the song or with the cause of its failure.
  void loaded(std::uint64_t id, std::variant<LoadedSong, std::string> result, DaemonTime now);
  /// The playing song's chart was saved again.
  void reloaded(const LoadedSong& song, DaemonTime now);

  void advance(DaemonTime now);
  DaemonTime next_wake() const { return next_wake_; }
  /// The last words to the outputs.
  void close();

  Actions& actions() { return actions_; }
  Drops& drops() { return drops_; }
  const Schedule& schedule() const { return schedule_; }
  const AudioClock& clock() const { return clock_; }
  /// Null unless it is listening.
  const Listening* listening() const { return listening_ ? &*listening_ : nullptr; }
  /// What `tactus ctl status` prints.
  std::string status(DaemonTime now) const;

 private:
  void start(DaemonTime now);
  Horizon horizon(DaemonTime now) const;
  void dispatch(const proto::OscMessage& message, const Packet& packet, DaemonTime now);
  void take_order(const Order& order, DaemonTime arrived, DaemonTime now);
  /// The text of the reply, or nothing if that comes later. Throws `Error`.
  std::optional<std::string> obey(const Order& order, DaemonTime arrived, DaemonTime now);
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
  Duration output_latency_{};  ///< The largest.

  // These exist from the start on: a transport or a listener, and the rest.
  std::optional<Song> first_song_;
  std::optional<Transport> transport_;
  std::optional<Listening> listening_;
  std::optional<OscOutputs> outputs_;
  std::optional<PlainServer> plain_;
  std::optional<EventFeed> shown_;

  std::map<std::uint64_t, Order> loads_;
  std::uint64_t last_load_ = 0;
  DaemonTime next_wake_;
};

}  // namespace tactus
