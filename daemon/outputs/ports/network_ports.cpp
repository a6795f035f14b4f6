#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <thread>
#include <utility>

#include "daemon/outputs/ports/asio_address.hpp"
#include "daemon/outputs/ports/mailbox.hpp"
#include "daemon/outputs/ports/port.hpp"
#include "lib/platform/udp_socket.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;

class UdpPort final : public Port {
 public:
  explicit UdpPort(const proto::Endpoint& to) : socket_(platform::UdpSocket::aimed_at(to)) {}
  bool send(proto::ByteView message) override { return socket_.send(message); }

 private:
  platform::UdpSocket socket_;
};

class TcpPort final : public Port {
 public:
  TcpPort(const proto::Endpoint& to, PortNews news)
      : to_(to), news_(std::move(news)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

  bool send(proto::ByteView message) override { return mailbox_.put(message); }

 private:
  void run(const std::stop_token& stop) {
    const std::string place = platform::to_string(to_);
    for (bool said = false; !stop.stop_requested(); mailbox_.take(stop, 500ms)) {
      asio::io_context io;
      tcp::socket socket(io);
      if (!connect(io, socket, stop)) {
        if (!std::exchange(said, true)) news_.warn("nothing answers at " + place + "; still trying");
        continue;
      }
      mailbox_.set_open(true);
      news_.connected();
      news_.say("connected to " + place);
      talk(socket, stop);
      mailbox_.set_open(false);
      if (!stop.stop_requested()) news_.warn("lost " + place + "; trying again");
      said = true;
    }
  }

  bool connect(asio::io_context& io, tcp::socket& socket, const std::stop_token& stop) const {
    const asio::ip::address address = asio_address(to_);
    asio::error_code fault = asio::error::timed_out;
    socket.async_connect({address, to_.port}, [&](const asio::error_code& result) { fault = result; });
    for (int waits = 0; waits < 40 && !io.stopped() && !stop.stop_requested(); ++waits) io.run_for(50ms);
    // With nobody on a port of this machine, a connection can meet itself.
    if (fault || socket.local_endpoint(fault) == tcp::endpoint(address, to_.port)) return false;
    return !socket.set_option(tcp::no_delay(true), fault) && !socket.non_blocking(true, fault);
  }

  /// Until the connection fails, or the port is closing and has sent all that it was given.
  void talk(tcp::socket& socket, const std::stop_token& stop) {
    // QLC+ drops two objects that it gets in one read.
    constexpr Duration spacing = 15ms;
    for (;;) {
      const auto message = mailbox_.take(stop, 200ms);
      if (!message && stop.stop_requested()) return;
      asio::error_code fault;
      std::array<char, 4096> ignored{};
      socket.read_some(asio::buffer(ignored), fault);
      if (fault && fault != asio::error::would_block) return;
      if (!message) continue;
      // A receiver that has let the buffers fill is as good as gone.
      if (socket.write_some(asio::buffer(*message), fault) != message->size()) return;
      std::this_thread::sleep_for(spacing);
    }
  }

  proto::Endpoint to_;
  PortNews news_;
  Mailbox mailbox_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Port> open_udp_port(const proto::Endpoint& to) { return std::make_unique<UdpPort>(to); }

std::unique_ptr<Port> open_tcp_port(const proto::Endpoint& to, PortNews news) {
  return std::make_unique<TcpPort>(to, std::move(news));
}

}  // namespace tactus
