#pragma once

#include <thread>

#include "daemon/discovery/dns.hpp"
#include "daemon/platform/multicast_socket.hpp"

namespace tactus::dns {

/// Tells the network of a daemon, answers those who look for one, and says goodbye. It has a thread of its
/// own.
class Announcer {
 public:
  /// `local` is what the daemon is bound to. Throws `Error`.
  explicit Announcer(const proto::Endpoint& local);

 private:
  void run(const std::stop_token& stop);
  std::vector<proto::Host> interfaces() const;
  std::vector<Record> records(const std::vector<proto::Host>& addresses, std::uint32_t seconds_to_live) const;
  void announce(std::uint32_t seconds_to_live);
  /// False if it is not asked for.
  bool answer(const platform::MulticastSocket::Received& query);

  proto::Endpoint local_;
  Name instance_;
  Name host_;
  platform::MulticastSocket socket_{multicast_port};
  std::vector<proto::Host> interfaces_;
  bool owes_announcement_ = false;
  std::jthread thread_;
};

}  // namespace tactus::dns
