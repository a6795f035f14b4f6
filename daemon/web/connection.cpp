// One TCP connection, as HTTP and then perhaps as a WebSocket. They share a source because Beast is slow to
// compile.
#include "daemon/web/connection.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <tuple>

#include "daemon/web/site.hpp"
#include "proto/osc.hpp"

namespace tactus::web {
namespace {

using namespace std::chrono_literals;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using Socket = boost::asio::ip::tcp::socket;
using HttpRequest = http::request<http::empty_body>;
using Fault = beast::error_code;

/// Other programs on localhost leave their cookies in every request to it.
constexpr std::uint32_t longest_header = 32 << 10;
constexpr Duration http_patience = 10s;
constexpr std::uint64_t longest_post = 32 << 20;
constexpr Duration post_patience = 60s;
/// Beast pings halfway through this, and a browser answers by itself.
constexpr Duration longest_silence = 60s;
/// Two fetches of a chart, and the news that comes meanwhile.
constexpr std::size_t most_waiting = 192;
constexpr int send_buffer = 128 << 10;

std::string_view view_of(beast::string_view text) { return {text.data(), text.size()}; }

SiteRequest request_of(const HttpRequest& request) {
  const auto origin = request.find(http::field::origin);
  return {view_of(request.method_string()), view_of(request.target()), view_of(request[http::field::host]),
          origin == request.end() ? std::nullopt : std::optional{view_of(origin->value())},
          websocket::is_upgrade(request)};
}

/// A proxy on this machine must not lend its visitors the trust that this machine has.
proto::Endpoint sender_of(const HttpRequest& request, proto::Endpoint peer) {
  for (const char* header : {"Forwarded", "X-Forwarded-For", "X-Real-IP", "Via"}) {
    if (request.count(header) > 0) peer.host = {};
  }
  return peer;
}

class BeastSocket final : public WebSocket, public std::enable_shared_from_this<BeastSocket> {
 public:
  BeastSocket(Socket socket, HttpRequest request, Hub::Seat seat, Hub& hub)
      : hub_(hub),
        seat_(std::move(seat)),
        request_(std::move(request)),
        peer_(sender_of(request_, *seat_)),
        stream_(std::move(socket)) {}

  void open() {
    Fault ignored;
    std::ignore = stream_.next_layer().set_option(Socket::send_buffer_size(send_buffer), ignored);
    stream_.set_option(websocket::stream_base::timeout{http_patience, longest_silence, true});
    stream_.read_message_max(proto::max_datagram);
    stream_.auto_fragment(false);
    stream_.binary(true);
    hub_.sockets[peer_.stream] = shared_from_this();
    stream_.async_accept(
        request_, [self = shared_from_this()](Fault fault) { fault ? self->close() : self->resume(); });
  }

  void resume() override {
    incoming_.clear();
    stream_.async_read(incoming_,
                       [self = shared_from_this()](Fault fault, std::size_t) { self->take(fault); });
  }

  void send(proto::Bytes bytes) override {
    if (waiting_.size() == most_waiting) return hub_.count(Drop::slow_browser);
    waiting_.push_back(std::move(bytes));
    if (waiting_.size() == 1) write();
  }

  bool is_allowed_by(const Origins& origins) const override {
    return respond(request_of(request_), origins).status == Response::switching;
  }

  void close() override {
    const auto self = shared_from_this();
    if (hub_.sockets.erase(peer_.stream) == 0) return;
    Fault ignored;
    std::ignore = stream_.next_layer().close(ignored);
    hub_.hooks.closed(peer_);
  }

 private:
  void take(Fault fault) {
    const LocalTime arrived = std::chrono::steady_clock::now();
    if (fault == websocket::error::message_too_big) hub_.count(Drop::malformed);
    if (fault) return close();
    const auto* bytes = static_cast<const std::uint8_t*>(incoming_.data().data());
    if (hub_.sockets.contains(peer_.stream))
      hub_.hooks.received(peer_, {bytes, bytes + incoming_.size()}, arrived);
  }

  void write() {
    stream_.async_write(boost::asio::buffer(waiting_.front()),
                        [self = shared_from_this()](Fault fault, std::size_t) {
                          if (fault) return self->close();
                          self->waiting_.pop_front();
                          if (!self->waiting_.empty()) self->write();
                        });
  }

  Hub& hub_;
  Hub::Seat seat_;
  HttpRequest request_;
  proto::Endpoint peer_;
  websocket::stream<Socket, false> stream_;
  beast::flat_buffer incoming_;
  std::deque<proto::Bytes> waiting_;  ///< The first is being written.
};

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Socket socket, Hub::Seat seat, Hub& hub)
      : hub_(hub), seat_(std::move(seat)), stream_(std::move(socket)) {}

  void read() {
    parser_.emplace();
    parser_->header_limit(longest_header);
    parser_->body_limit(longest_post);
    stream_.expires_after(http_patience);
    http::async_read_header(stream_, incoming_, *parser_,
                            [self = shared_from_this()](Fault fault, std::size_t) { self->answer(fault); });
  }

 private:
  void answer(Fault fault) {
    if (fault) {
      const bool left = fault == http::error::end_of_stream || fault == http::error::partial_message;
      if (left || fault.category() != make_error_code(http::error::bad_method).category()) return;
      hub_.count(Drop::malformed);
      Response refusal = error_response(400, "the request cannot be read: " + fault.message());
      return write(std::make_shared<const Response>(std::move(refusal)), false, false);
    }
    const HttpRequest& request = parser_->get();
    Response response = respond(request_of(request), hub_.origins);
    if (response.status == Response::switching) {
      stream_.expires_never();
      return std::make_shared<BeastSocket>(stream_.release_socket(), parser_->release(), seat_, hub_)->open();
    }
    if (response.status == Response::read_on) {
      if (const auto from = hub_.take_post(response.body, sender_of(request, *seat_).host))
        return read_post(response.body, *from);
      response =
          error_response(Response::forbidden, "a request was posted that nobody with control had announced");
    }
    if (response.status == Response::forbidden) hub_.refuse(response.body);
    // No other body is read, so nothing can follow one.
    const bool keep_alive = request.keep_alive() && parser_->is_done();
    const bool head_only = request.method() == http::verb::head;
    if (response.status == Response::deferred) return ask_for_notes(response.body, head_only, keep_alive);
    write(std::make_shared<const Response>(std::move(response)), head_only, keep_alive);
  }

  void read_post(const std::string& digest, const proto::Endpoint& from) {
    const auto post = std::make_shared<http::request_parser<http::string_body>>(std::move(*parser_));
    stream_.expires_after(post_patience);
    http::async_read(stream_, incoming_, *post, [=, self = shared_from_this()](Fault fault, std::size_t) {
      if (fault) return;
      self->await_answer(false, post->get().keep_alive());
      self->hub_.hooks.posted(self->seat_->stream, from, digest, std::move(post->get().body()));
    });
  }

  void await_answer(bool head_only, bool keep_alive) {
    hub_.unanswered[seat_->stream] = [=, self = shared_from_this()](SharedResponse response) {
      self->write(std::move(response), head_only, keep_alive);
    };
  }

  void ask_for_notes(const std::string& level, bool head_only, bool keep_alive) {
    await_answer(head_only, keep_alive);
    hub_.hooks.notes_asked(seat_->stream, level);
  }

  void write(SharedResponse answer, bool head_only, bool keep_alive) {
    response_ = std::move(answer);
    const Response& response = *response_;
    outgoing_ = {};
    outgoing_.result(response.status);
    for (const auto& [name, value] : response.headers) outgoing_.set(name, value);
    outgoing_.keep_alive(keep_alive);
    outgoing_.content_length(response.body.size());
    if (!head_only) outgoing_.body() = {response.body.data(), response.body.size()};
    stream_.expires_after(http_patience);
    http::async_write(stream_, outgoing_, [self = shared_from_this(), keep_alive](Fault fault, std::size_t) {
      if (!fault && keep_alive) self->read();
    });
  }

  Hub& hub_;
  Hub::Seat seat_;
  beast::tcp_stream stream_;
  beast::flat_buffer incoming_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  SharedResponse response_;  ///< Holds the body of the next.
  http::response<http::span_body<const char>> outgoing_;
};

}  // namespace

void serve(Socket socket, Hub::Seat seat, Hub& hub) {
  std::make_shared<HttpConnection>(std::move(socket), std::move(seat), hub)->read();
}

}  // namespace tactus::web
