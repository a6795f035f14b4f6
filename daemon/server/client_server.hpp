// The daemon's side of the protocol for library clients.
#pragma once

#include "daemon/actions/drops.hpp"
#include "daemon/server/chunk_sender.hpp"
#include "daemon/server/publication.hpp"

namespace tactus {

/// Pure logic: it has no socket and reads no clock. Each call does a bounded amount of work, so that a tick
/// that falls due while ten thousand clients are being told of a change waits for a handful of them.
class ClientServer {
 public:
  static constexpr Duration lease = std::chrono::seconds{15};

  /// The references must outlive the server. What is to be sent is added to `out`.
  ClientServer(std::uint64_t boot, const Schedule& schedule, const SetList& songs, Gate& gate, Drops& drops,
               Datagrams& out);

  /// The music has started, or would have if there were any.
  void start(DaemonTime now) { started_ = now; }
  /// Gives the commands whose turn has come with that message.
  std::vector<ReceivedCommand> receive(const proto::Message& message, const Packet& packet, DaemonTime now);
  /// With no reply, tells the client that its answer will take a while.
  void answer(const Asker& asker, const std::optional<Reply>& reply);

  /// That WebSocket has closed.
  void hang_up(const proto::Endpoint& endpoint);

  void advance(DaemonTime now);
  DaemonTime next_wake() const;

  bool is_subscribed(const proto::Endpoint& endpoint) { return subscribers_.find(endpoint) != nullptr; }
  std::span<const Subscriber> clients() const { return subscribers_.all(); }
  /// How long it takes to tell every client of a change.
  Duration time_to_tell_all() const;

 private:
  void on_ping(const proto::Ping& ping, const Packet& packet, DaemonTime now);
  void on_ack(const proto::Ack& ack, const Packet& packet, DaemonTime now);
  std::vector<ReceivedCommand> on_request(const proto::Request& request, const Packet& packet);
  Subscriber* subscribe(const proto::Ping& ping, const Packet& packet, DaemonTime now);
  Subscriber* holder_of(std::uint64_t token, const Packet& packet);
  bool was_waiting(const proto::Ping& ping, const Packet& packet) const;
  void note(Subscriber& subscriber, const proto::Holdings& holdings, DaemonTime now);
  void send_timelines(Subscriber& subscriber, DaemonTime now);
  void send_cues(Subscriber& subscriber, DaemonTime now);
  void push(DaemonTime now);
  void expire(DaemonTime now);

  std::uint64_t boot_;
  const Schedule& schedule_;
  Publication publication_;
  Gate& gate_;
  Drops& drops_;
  Datagrams& out_;
  DaemonTime started_;
  Subscribers subscribers_;
  ChunkSender chunks_;
  std::uint64_t connections_ = 0;

  // A change is pushed in rounds over the table, to whoever has not yet acknowledged it.
  std::pair<std::uint32_t, std::uint32_t> pushed_;  ///< The urgent revision and the next cue's serial.
  std::size_t round_ = 0;
  std::size_t left_in_round_ = 0;
  std::size_t push_place_ = 0;
  bool round_found_work_ = false;
  DaemonTime push_at_ = DaemonTime::max();

  std::size_t expiry_place_ = 0;
  DaemonTime expire_at_;
};

}  // namespace tactus
