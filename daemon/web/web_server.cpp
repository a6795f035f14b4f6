#include "daemon/web/web_server.hpp"

#include "daemon/web/connection.hpp"
//
#include <tactus/error.hpp>

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <thread>
#include <tuple>

#include "daemon/platform/machine.hpp"
#include "lib/platform/address_text.hpp"

namespace tactus::web {
namespace {

namespace net = boost::asio;
using net::ip::tcp;
using Fault = boost::system::error_code;

/// On their way to the server's thread, for all browsers together.
constexpr std::size_t most_in_transit = 8192;

tcp::endpoint tcp_endpoint(const proto::Endpoint& endpoint) {
  const net::ip::address_v6 address(endpoint.host.bytes, endpoint.scope);
  if (endpoint.host.is_v4()) return {net::ip::make_address_v4(net::ip::v4_mapped, address), endpoint.port};
  return {address, endpoint.port};
}

proto::Endpoint endpoint_of(const tcp::endpoint& peer) {
  const net::ip::address address = peer.address();
  const net::ip::address_v6 whole =
      address.is_v4() ? net::ip::make_address_v6(net::ip::v4_mapped, address.to_v4()) : address.to_v6();
  return {{whole.to_bytes()}, peer.port(), static_cast<std::uint32_t>(whole.scope_id())};
}

}  // namespace

struct WebServer::Parts {
  explicit Parts(Origins origins) : hub(std::move(origins)) {}

  void accept() {
    acceptor.async_accept(caller, [this](Fault fault, tcp::socket socket) {
      if (fault) {
        // Out of files, most likely. Trying again at once would spin.
        rest.expires_after(std::chrono::milliseconds{100});
        return rest.async_wait([this](Fault) { accept(); });
      }
      if (Hub::Seat seat = hub.admit(endpoint_of(caller))) {
        std::ignore = socket.set_option(tcp::no_delay(true), fault);
        serve(std::move(socket), std::move(seat), hub);
      }
      accept();
    });
  }

  void run() {
    while (!io.stopped()) {
      try {
        io.run();
      } catch (const std::exception& error) {
        // That connection is gone, and the show goes on.
        hub.hooks.warn(std::string("a web connection failed: ") + error.what());
      }
    }
  }

  std::shared_ptr<WebSocket> socket(std::uint32_t stream) const {
    const auto found = hub.sockets.find(stream);
    return found == hub.sockets.end() ? nullptr : found->second;
  }

  Hub hub;  ///< Before `io`, whose unfinished work holds connections.
  std::atomic<std::size_t> in_transit = 0;
  net::io_context io{1};
  tcp::acceptor acceptor{io};
  tcp::endpoint caller;
  net::steady_timer rest{io};
  std::thread thread;
};

WebServer::WebServer(const proto::Endpoint& local, Origins origins)
    : parts_(std::make_unique<Parts>(std::move(origins))) {
  const tcp::endpoint address = tcp_endpoint(local);
  tcp::acceptor& acceptor = parts_->acceptor;
  try {
    acceptor.open(address.protocol());
    // Or a daemon that is started again would wait a minute for its last connections to be forgotten.
    acceptor.set_option(tcp::acceptor::reuse_address(platform::asks_to_reuse_ports));
    if (address.address().is_v6()) acceptor.set_option(net::ip::v6_only(false));
    acceptor.bind(address);
    acceptor.listen();
  } catch (const boost::system::system_error& error) {
    const bool taken = error.code() == net::error::address_in_use;
    throw Error("cannot serve the web pages on " + platform::to_string(local) + ": " +
                (taken ? "the TCP port is already in use" : error.code().message()) +
                "; choose another --port, or give --no-web");
  }
}

WebServer::~WebServer() {
  parts_->io.stop();
  if (parts_->thread.joinable()) parts_->thread.join();
  parts_->hub.sockets.clear();
  parts_->hub.unanswered.clear();
}

void WebServer::start(Hooks hooks) {
  parts_->hub.hooks = std::move(hooks);
  parts_->accept();
  parts_->thread = std::thread([this] { parts_->run(); });
}

void WebServer::resume(std::uint32_t stream) {
  net::post(parts_->io, [this, stream] {
    if (const auto socket = parts_->socket(stream)) socket->resume();
  });
}

void WebServer::expect_post(std::string digest, const proto::Endpoint& from) {
  net::post(parts_->io, [this, digest = std::move(digest), from] { parts_->hub.expect_post(digest, from); });
}

void WebServer::answer(std::uint32_t stream, SharedResponse response) {
  net::post(parts_->io, [this, stream, response = std::move(response)] {
    if (const auto waiting = parts_->hub.unanswered.extract(stream)) waiting.mapped()(response);
  });
}

bool WebServer::send(std::uint32_t stream, proto::Bytes bytes) {
  if (parts_->in_transit >= most_in_transit) return false;
  ++parts_->in_transit;
  net::post(parts_->io, [this, stream, bytes = std::move(bytes)]() mutable {
    --parts_->in_transit;
    if (const auto socket = parts_->socket(stream)) socket->send(std::move(bytes));
  });
  return true;
}

void WebServer::set_origins(Origins origins) {
  net::post(parts_->io, [this, origins = std::move(origins)] {
    Hub& hub = parts_->hub;
    hub.origins = origins;
    for (const auto& [stream, socket] : std::map(hub.sockets)) {
      if (!socket->is_allowed_by(origins)) socket->close();
    }
  });
}

void WebServer::collect(Drops& drops) { parts_->hub.collect(drops); }

}  // namespace tactus::web
