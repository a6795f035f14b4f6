// The daemon as the network sees it: library clients, pages and plain OSC programs; and MIDI switches.
//
// The server uses the engine, and the engine knows nothing of it. It reads each command's words once, answers
// the questions itself, and hands the engine the rest as orders.
#pragma once

#include <set>

#include "daemon/engine/engine.hpp"
#include "daemon/server/client_server.hpp"
#include "daemon/server/pads.hpp"
#include "daemon/server/plain_server.hpp"
#include "daemon/server/switches.hpp"

namespace tactus {

/// What makes one run of the daemon unlike any other. Both must be unpredictable.
struct Identity {
  std::uint64_t boot = 0;
  std::string secret;
};

/// A command that works on the daemon's own files. It ends with `Server::finished`.
struct FileTask {
  std::uint64_t request = 0;
  verb::Any value;  ///< `SaveTrims`, `ReloadSettings`, `AnnouncePost`, `AskSongs` or `AskDifficulties`.
  Peer asker;
};

/// Pure logic: it has no socket and reads no clock. Each call adds to `datagrams()`, `tasks()` and the
/// engine's actions, which the caller carries out and clears. After any other call, call `advance`. Not
/// thread-safe.
class Server {
 public:
  static constexpr std::size_t max_tasks = 8;

  /// The engine must outlive the server.
  Server(Engine& engine, const AccessSettings& access, const Identity& identity);

  /// Starts the engine. Every call below needs that.
  void start(DaemonTime now);
  void receive(const Packet& packet, DaemonTime now);
  /// A MIDI message that came at `time`, for a switch or for the source.
  void hear_midi(proto::ByteView message, DaemonTime time, DaemonTime now);
  void set_switches(std::vector<Switch> switches) { switches_.configure(std::move(switches)); }
  void set_pads(std::vector<Pad> pads) { pads_ = std::move(pads); }
  /// Until then, no switch is obeyed. Gives the name of the last message that has come since that began.
  const std::string& learn_switch(DaemonTime until, DaemonTime now);
  bool is_learning(DaemonTime now) const { return now < learning_until_; }
  bool is_locked() const { return locked_; }
  /// That WebSocket has closed.
  void hang_up(const proto::Endpoint& endpoint) { clients_.hang_up(endpoint); }
  void finished(std::uint64_t request, const Reply& reply, DaemonTime now);
  void reconfigure(const AccessSettings& access) { gate_.configure(access); }

  /// Advances the engine too.
  void advance(DaemonTime now);
  DaemonTime next_wake() const { return std::min(engine_.next_wake(), clients_.next_wake()); }
  /// The last words to the outputs and subscribers.
  void close(DaemonTime now);

  Datagrams& datagrams() { return datagrams_; }
  std::vector<FileTask>& tasks() { return tasks_; }
  /// What `tactus ctl status` prints, with as many warnings and waiting commands as there is room for.
  std::string status(DaemonTime now, bool may_control = true, std::size_t room = SIZE_MAX) const;

 private:
  struct Unanswered {
    Asker asker;
    std::string verb;
    bool is_task = false;
  };

  std::vector<ReceivedCommand> commands_in(const proto::OscMessage& message, const Packet& packet,
                                           DaemonTime now);
  void take(const ReceivedCommand& received, DaemonTime now);
  /// The reply, or nothing if that comes later. Throws `Error`.
  std::optional<Reply> obey(const ReceivedCommand& received, DaemonTime now);
  /// The reply to a question that needs no file; nothing for any other order.
  std::optional<std::string> report(const Order& order, const Asker& asker, DaemonTime now) const;
  /// The command of the pad that an order presses. Throws `Error`.
  Command command_of_pad(const Order& order) const;
  std::vector<Pad> pads() const { return pads_for(pads_, engine_.schedule().newest().chart.get()); }
  void answer(const Asker& asker, const std::string& verb, const std::optional<Reply>& reply, DaemonTime now);
  void take_from_engine(DaemonTime now);

  Engine& engine_;
  Datagrams datagrams_;
  std::vector<FileTask> tasks_;
  Gate gate_;
  ClientServer clients_;
  PlainServer plain_;
  Switches switches_;
  DaemonTime learning_until_;
  std::string learnt_;
  std::vector<Pad> pads_;
  bool locked_ = false;
  std::set<std::string> unmapped_;                  ///< That the terminal has been told of.
  std::map<std::uint64_t, Unanswered> unanswered_;  ///< By `Sender::request`.
  std::uint64_t last_request_ = 0;
  DaemonTime tell_player_at_;
};

}  // namespace tactus
