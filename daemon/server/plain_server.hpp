// Subscriptions and commands from OSC programs that have no library.
#pragma once

#include <map>

#include "daemon/outputs/outputs.hpp"
#include "daemon/server/gate.hpp"
#include "daemon/server/traffic.hpp"

namespace tactus {

/// Pure logic: it has no socket and reads no clock.
class PlainServer {
 public:
  static constexpr std::size_t max_subscribers = 256;
  static constexpr std::size_t max_subscribers_per_address = 16;
  static constexpr std::size_t longest_reply = 1090;
  static constexpr Duration lease = std::chrono::seconds{60};

  /// The references must outlive the server. What is to be sent is added to `out`.
  PlainServer(Outputs& outputs, const Gate& gate, Drops& drops, Datagrams& out)
      : outputs_(outputs), gate_(gate), drops_(drops), out_(out) {}

  /// Gives the commands that the message stands for, if they are allowed: one, or each that its pattern
  /// matches.
  std::vector<ReceivedCommand> receive(const proto::OscMessage& message, const Packet& packet,
                                       DaemonTime now);
  void answer(const Asker& asker, const std::string& verb, const Reply& reply);
  /// Sends what the outputs have for that subscriber.
  void send(std::uint64_t subscriber, proto::Bytes bytes);
  void expire(DaemonTime now);

  std::size_t subscribers() const { return subscriptions_.size(); }

 private:
  struct Subscription {
    Peer peer;
    DaemonTime renewed;
  };
  using Subscriptions = std::map<std::uint64_t, Subscription>;

  void on_subscription(const Command& request, bool wanted, const Packet& packet, DaemonTime now);
  void subscribe(const Peer& peer, Signals signals, Duration ahead, DaemonTime now);
  Subscriptions::iterator find(const proto::Endpoint& endpoint);
  Subscriptions::iterator remove(Subscriptions::iterator subscription);
  bool proves(const Peer& peer, const Command& request, std::size_t index, const Packet& packet,
              DaemonTime now);

  Outputs& outputs_;
  const Gate& gate_;
  Drops& drops_;
  Datagrams& out_;
  Subscriptions subscriptions_;  ///< By the number that the outputs know them by.
  std::uint64_t last_number_ = 0;
};

}  // namespace tactus
