// Subscriptions and commands from OSC programs that have no library.
#pragma once

#include "daemon/server/client_server.hpp"
#include "daemon/outputs/outputs.hpp"

namespace tactus {

/// Pure logic: it has no socket and reads no clock.
class PlainServer {
 public:
  /// The references must outlive the server.
  PlainServer(Outputs& outputs, const Gate& gate, Drops& drops)
      : outputs_(outputs), gate_(gate), drops_(drops) {}

  /// Gives the command that the message held, if it is allowed. Answer each such order.
  std::optional<Order> receive(const proto::OscMessage& message, const Packet& packet, DaemonTime now,
                               Actions& actions);
  static void answer(const Order& order, const Reply& reply, Actions& actions);

 private:
  void subscribe(const Command& request, const Packet& packet, DaemonTime now, Actions& actions);
  bool proves(const Peer& peer, const Command& request, std::size_t index, const Packet& packet,
              DaemonTime now, Actions& actions);

  Outputs& outputs_;
  const Gate& gate_;
  Drops& drops_;
};

}  // namespace tactus
