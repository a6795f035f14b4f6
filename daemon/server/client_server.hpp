// The daemon's side of the protocol for library clients.
#pragma once

#include <tactus/client.hpp>

#include "daemon/actions/drops.hpp"
#include "daemon/server/chunk_sender.hpp"
#include "daemon/server/publication.hpp"

namespace tactus {

/// A datagram as it came.
struct Packet {
  proto::ByteView bytes;
  Peer from;
  DaemonTime arrived;
};

/// A command that may be obeyed, and whom to answer.
struct Order {
  Command command;
  Peer from;
  std::uint64_t connection = 0;  ///< 0 for a plain OSC command.
  std::uint32_t counter = 0;
  bool may_control = true;          ///< False for a `status` from a page that lacks the key.
  std::optional<DaemonTime> given;  ///< By the client's own account.
};

/// Pure logic: it has no socket and reads no clock. Each call does a bounded amount of work, so that a tick
/// that falls due while ten thousand clients are being told of a change waits for a handful of them.
class ClientServer {
 public:
  static constexpr Duration lease = std::chrono::seconds{15};

  /// The references must outlive the server.
  ClientServer(std::uint64_t boot, const Schedule& schedule, Publication& publication, Gate& gate,
               Drops& drops);

  /// Gives the command that the message held, if it is new and allowed. Answer each such order.
  std::optional<Order> receive(const proto::Message& message, const Packet& packet, DaemonTime now,
                               Actions& actions);
  void answer(const Order& order, const Reply& reply, Actions& actions);
  /// Tells the client that its answer will take a while.
  void put_off(const Order& order, Actions& actions);

  /// That WebSocket has closed.
  void hang_up(const proto::Endpoint& endpoint);

  void advance(DaemonTime now, Actions& actions);
  DaemonTime next_wake() const;

  bool is_subscribed(const proto::Endpoint& endpoint) { return subscribers_.find(endpoint) != nullptr; }
  std::span<const Subscriber> clients() const { return subscribers_.all(); }
  /// How long it takes to tell every client of a change.
  Duration time_to_tell_all() const;

 private:
  void on_ping(const proto::Ping& ping, const Packet& packet, DaemonTime now, Actions& actions);
  std::optional<Order> on_request(const proto::Request& request, const Packet& packet, Actions& actions);
  Subscriber* subscribe(const proto::Ping& ping, const Packet& packet, DaemonTime now);
  Subscriber* holder_of(std::uint64_t token, const Packet& packet);
  Subscriber* sender_of(const Order& order);
  void note(Subscriber& subscriber, const proto::Holdings& holdings) const;
  void bring_up_to_date(const Subscriber& subscriber, DaemonTime now, Actions& actions);
  void push(DaemonTime now, Actions& actions);
  void expire(DaemonTime now);

  std::uint64_t boot_;
  const Schedule& schedule_;
  Publication& publication_;
  Gate& gate_;
  Drops& drops_;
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
