#include "daemon/platform/multicast_socket.hpp"

#include <tactus/error.hpp>

#include <asio/io_context.hpp>
#include <asio/ip/multicast.hpp>
#include <asio/ip/udp.hpp>
#include <utility>

#include "daemon/platform/machine.hpp"

namespace tactus::platform {
namespace {

using asio::ip::udp;
namespace multicast = asio::ip::multicast;

asio::ip::address_v4 v4_of(const proto::Host& host) {
  return asio::ip::address_v4({host.bytes[12], host.bytes[13], host.bytes[14], host.bytes[15]});
}

}  // namespace

struct MulticastSocket::Parts {
  asio::io_context io;
  udp::socket socket{io};
  proto::Host through = proto::Host::v4(0, 0, 0, 0);
};

MulticastSocket::MulticastSocket(std::uint16_t port) : parts_(std::make_unique<Parts>()) {
  // Multicast DNS asks for this, and sACN may cross a router.
  constexpr int hops = 255;
  udp::socket& socket = parts_->socket;
  asio::error_code fault;
  if (socket.open(udp::v4(), fault) || socket.set_option(udp::socket::reuse_address(port != 0), fault) ||
      socket.set_option(asio::socket_base::broadcast(true), fault) ||
      socket.set_option(multicast::hops(hops), fault) || socket.bind({udp::v4(), port}, fault)) {
    throw Error("cannot open UDP port " + std::to_string(port) + ": " + fault.message());
  }
}

MulticastSocket::~MulticastSocket() = default;

void MulticastSocket::join(const proto::Host& group, const proto::Host& through) {
  asio::error_code fault;
  fault = parts_->socket.set_option(multicast::join_group(v4_of(group), v4_of(through)), fault);
}

bool MulticastSocket::send(proto::ByteView bytes, const proto::Endpoint& to, const proto::Host& through) {
  asio::error_code fault;
  if (through != parts_->through) {
    if (parts_->socket.set_option(multicast::outbound_interface(v4_of(through)), fault)) return false;
    parts_->through = through;
  }
  parts_->socket.send_to(asio::buffer(bytes.data(), bytes.size()), {v4_of(to.host), to.port}, 0, fault);
  return !fault;
}

std::optional<MulticastSocket::Received> MulticastSocket::receive(Duration limit) {
  constexpr std::size_t largest = 9000;
  proto::Bytes bytes(largest);
  udp::endpoint from;
  std::optional<Received> received;
  parts_->socket.async_receive_from(
      asio::buffer(bytes), from, [&](const asio::error_code& fault, std::size_t size) {
        if (fault) return;
        bytes.resize(size);
        const auto host = from.address().to_v4().to_bytes();
        received = {std::move(bytes), {proto::Host::v4(host[0], host[1], host[2], host[3]), from.port()}};
      });
  parts_->io.restart();
  parts_->io.run_for(limit);
  if (!parts_->io.stopped()) {
    parts_->socket.cancel();
    parts_->io.run();
  }
  return received;
}

std::vector<proto::Host> all_interfaces() {
  std::vector<proto::Host> hosts = machine_addresses();
  hosts.push_back(proto::Host::v4(127, 0, 0, 1));
  return hosts;
}

}  // namespace tactus::platform
