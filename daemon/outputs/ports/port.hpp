// Where an output's bytes go.
#pragma once

#include <functional>
#include <memory>

#include "daemon/outputs/output_settings.hpp"

namespace tactus {

/// No call blocks, but the destructor may: that belongs on a worker, or at the daemon's end.
class Port {
 public:
  Port() = default;
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;
  virtual ~Port() = default;

  /// False if the message was dropped. Only a port with a delay waits until it is `due`.
  virtual bool send(proto::ByteView message, LocalTime due) = 0;
};

/// What a port has to say, from a thread of its own.
struct PortNews {
  std::function<void(std::string)> warn;
  std::function<void(std::string)> say;
  /// A receiver has come, and knows nothing of what was sent so far.
  std::function<void(PortFacts)> connected;
};

/// These connect, and connect again, by themselves. They throw `Error`.
std::unique_ptr<Port> open_udp_port(const proto::Endpoint& to);
std::unique_ptr<Port> open_os2l_port(const OutputSettings& output, PortNews news);
std::unique_ptr<Port> open_dmx_port(const OutputSettings& output, PortNews news);
/// To the port with `name` in its name; or, with no name, a port of our own for others to connect to.
std::unique_ptr<Port> open_midi_port(const std::string& name, PortNews news);
/// Likewise, but it sends nothing. `hear` is called on its thread, with the time at which each message came.
using MidiListener = std::function<void(proto::Bytes, LocalTime)>;
std::unique_ptr<Port> open_midi_input(const std::string& name, PortNews news, MidiListener hear);
/// The names of the ports that can be sent to, and of those that send. It may wait for a server.
struct MidiPorts {
  std::vector<std::string> receivers;
  std::vector<std::string> senders;
};
MidiPorts list_midi_ports();

}  // namespace tactus
