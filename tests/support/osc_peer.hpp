#pragma once

#include "lib/platform/udp_socket.hpp"
#include "tests/support/process.hpp"

namespace tactus::test {

/// An OSC tool on a free loopback port.
class OscPeer {
 public:
  struct Heard : proto::OscMessage {
    LocalTime time;  ///< The kernel's.
    std::int32_t whole(std::size_t index) const { return std::get<std::int32_t>(arguments.at(index)); }
    const std::string& text(std::size_t index) const { return std::get<std::string>(arguments.at(index)); }
  };

  std::string port() const { return std::to_string(socket_.local().port); }
  /// For `--to`.
  std::string target() const { return "osc@127.0.0.1:" + port(); }

  std::optional<Heard> receive(Duration limit = patience) {
    for (const LocalTime end = now() + limit;; waker_.wait(socket_, end)) {
      if (const auto datagram = socket_.receive())
        return Heard{proto::decode(datagram->bytes).value(), datagram->time};
      if (now() >= end) return std::nullopt;
    }
  }

  /// Reads on to the next message with that address.
  Heard await(const std::string& address) {
    for (const LocalTime end = now() + patience; auto heard = receive(end - now());) {
      if (heard->address == address) return *heard;
    }
    throw std::runtime_error("no " + address + " came");
  }

  void await_state(const std::string& state) {
    while (await("/tactus/state").text(0) != state) {
    }
  }

 private:
  platform::UdpSocket socket_ = platform::UdpSocket::bound_to({proto::Host::v4(127, 0, 0, 1)});
  platform::Waker waker_;
};

}  // namespace tactus::test
