#include <tactus/error.hpp>

#include <algorithm>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <thread>
#include <utility>

#include "daemon/discovery/browse.hpp"
#include "daemon/outputs/ports/asio_address.hpp"
#include "daemon/outputs/ports/mailbox.hpp"
#include "daemon/outputs/ports/port.hpp"
#include "lib/platform/udp_socket.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;

class UdpPort final : public Port {
 public:
  explicit UdpPort(const proto::Endpoint& to) : socket_(platform::UdpSocket::aimed_at(to)) {}
  bool send(proto::ByteView message, LocalTime /*due*/) override { return socket_.send(message); }

 private:
  platform::UdpSocket socket_;
};

class Os2lPort final : public Port {
 public:
  Os2lPort(const OutputSettings& output, PortNews news)
      : to_(output.to),
        discovers_(output.discovers),
        news_(std::move(news)),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  bool send(proto::ByteView message, LocalTime /*due*/) override { return mailbox_.put(message); }

 private:
  void run(const std::stop_token& stop) {
    LocalTime browse_at;
    for (bool said = false; !stop.stop_requested(); mailbox_.take(stop, 500ms)) {
      bool talked = visit({{}, to_}, stop);
      if (!talked && discovers_ && std::chrono::steady_clock::now() >= browse_at) {
        browse_at = std::chrono::steady_clock::now() + 4s;
        talked = std::ranges::any_of(receivers(stop),
                                     [&](const dns::Found& receiver) { return visit(receiver, stop); });
      }
      if (!std::exchange(said, true) && !talked)
        news_.warn("nothing answers at " + platform::to_string(to_) +
                   (discovers_ ? ", and no receiver is announced" : "") + "; still trying");
    }
  }

  static std::vector<dns::Found> receivers(const std::stop_token& stop) {
    try {
      return dns::browse(dns::os2l_service, 800ms, stop);
    } catch (const Error&) {
      return {};
    }
  }

  /// For as long as the connection lasts. False if there never was one.
  bool visit(const dns::Found& receiver, const std::stop_token& stop) {
    asio::io_context io;
    tcp::socket socket(io);
    if (!connect(receiver.endpoint, io, socket, stop)) return false;
    const std::string place = (receiver.name.empty() ? "" : in_quotes(receiver.name) + " at ") +
                              platform::to_string(receiver.endpoint);
    mailbox_.set_open(true);
    // QLC+ is known by its name if it announces one, and otherwise by its port.
    news_.connected({.is_qlcplus = receiver.name.empty() ? to_.port == PortFacts::qlcplus_port
                                                         : contains_word(receiver.name, "QLC") ||
                                                               contains_word(receiver.name, "Q Light")});
    news_.say("connected to " + place);
    talk(socket, stop);
    mailbox_.set_open(false);
    if (!stop.stop_requested()) news_.warn("lost " + place + "; trying again");
    return true;
  }

  static bool connect(const proto::Endpoint& to, asio::io_context& io, tcp::socket& socket,
                      const std::stop_token& stop) {
    const asio::ip::address address = asio_address(to);
    asio::error_code fault = asio::error::timed_out;
    socket.async_connect({address, to.port}, [&](const asio::error_code& result) { fault = result; });
    for (int waits = 0; waits < 40 && !io.stopped() && !stop.stop_requested(); ++waits) io.run_for(50ms);
    // With nobody on a port of this machine, a connection can meet itself.
    if (fault || socket.local_endpoint(fault) == tcp::endpoint(address, to.port)) return false;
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
      if (socket.write_some(asio::buffer(message->bytes), fault) != message->bytes.size()) return;
      std::this_thread::sleep_for(spacing);
    }
  }

  proto::Endpoint to_;
  bool discovers_;
  PortNews news_;
  Mailbox mailbox_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Port> open_udp_port(const proto::Endpoint& to) { return std::make_unique<UdpPort>(to); }

std::unique_ptr<Port> open_os2l_port(const OutputSettings& output, PortNews news) {
  return std::make_unique<Os2lPort>(output, std::move(news));
}

}  // namespace tactus
