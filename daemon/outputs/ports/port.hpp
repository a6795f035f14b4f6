// Where an output's bytes go.
#pragma once

#include <functional>
#include <memory>

#include "proto/endpoint.hpp"

namespace tactus {

/// No call blocks, but the destructor may: that belongs on a worker, or at the daemon's end.
class Port {
 public:
  Port() = default;
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;
  virtual ~Port() = default;

  /// False if the message was dropped.
  virtual bool send(proto::ByteView message) = 0;
};

/// What a port has to say, from a thread of its own.
struct PortNews {
  std::function<void(std::string)> warn;
  std::function<void(std::string)> say;
  /// A receiver has come, and knows nothing of what was sent so far.
  std::function<void()> connected;
};

/// These connect, and connect again, by themselves. They throw `Error`.
std::unique_ptr<Port> open_udp_port(const proto::Endpoint& to);
std::unique_ptr<Port> open_tcp_port(const proto::Endpoint& to, PortNews news);
/// To the port with `name` in its name; or, with no name, a port of our own for others to connect to.
std::unique_ptr<Port> open_midi_port(const std::string& name, PortNews news);

}  // namespace tactus
