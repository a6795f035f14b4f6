#pragma once

#include <tactus/time.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "proto/endpoint.hpp"

namespace tactus::platform {

/// UDP over IPv4 that can send to a group and join one. It may block, so it belongs to a worker. An interface
/// is named by its address, and the address 0.0.0.0 leaves the choice to the system.
class MulticastSocket {
 public:
  struct Received {
    proto::Bytes bytes;
    proto::Endpoint from;
  };

  /// On a port that other programs may have too, or with 0 on any. Throws `Error`.
  explicit MulticastSocket(std::uint16_t port = 0);
  ~MulticastSocket();

  /// It does nothing where it has joined already.
  void join(const proto::Host& group, const proto::Host& through);
  /// False if the system would not take it.
  bool send(proto::ByteView bytes, const proto::Endpoint& to,
            const proto::Host& through = proto::Host::v4(0, 0, 0, 0));
  std::optional<Received> receive(Duration limit);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The addresses of the interfaces that are up, and then loopback's.
std::vector<proto::Host> all_interfaces();

}  // namespace tactus::platform
