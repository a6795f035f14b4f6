// What the web server's connections share. It all belongs to the server's thread, but for the drops.
#pragma once

#include <atomic>
#include <deque>
#include <map>

#include "daemon/web/web_server.hpp"

namespace tactus::web {

class WebSocket {
 public:
  virtual ~WebSocket() = default;
  virtual void send(proto::Bytes bytes) = 0;
  virtual void resume() = 0;
  virtual bool is_allowed_by(const Origins& origins) const = 0;
  /// Takes it out of the hub.
  virtual void close() = 0;
};

class Hub {
 public:
  /// Well under the usual limit of 1,024 open files, so that a song can always be opened.
  static constexpr std::size_t max_connections = 640;
  /// Other machines leave room for this one's console, and one of them for the others.
  static constexpr std::size_t max_remote = 576;
  static constexpr std::size_t max_per_address = 128;

  /// One connection's share of those limits, given back when the last copy goes.
  using Seat = std::shared_ptr<const proto::Endpoint>;

  explicit Hub(Origins allowed) : origins(std::move(allowed)) {}

  /// Null if there is no room. The endpoint is `from`, with a stream that no open connection has.
  Seat admit(proto::Endpoint from);
  /// Counts a refusal, and says why unless it has lately said so: a browser hides the cause from its page.
  void refuse(std::string_view cause);
  void count(Drop reason) {
    dropped_[static_cast<std::size_t>(reason)].fetch_add(1, std::memory_order_relaxed);
  }
  void expect_post(const std::string& digest, const proto::Endpoint& from);
  /// Who announced that post, once, if that was lately and from this host.
  std::optional<proto::Endpoint> take_post(const std::string& digest, const proto::Host& host);
  /// Thread-safe.
  void collect(Drops& drops);

  Origins origins;
  WebServer::Hooks hooks;
  std::map<std::uint32_t, std::shared_ptr<WebSocket>> sockets;  ///< By stream.
  std::map<std::uint32_t, Answer> unanswered;  ///< Likewise: the requests that wait for an answer.

 private:
  struct Post {
    std::string digest;
    proto::Endpoint from;
    LocalTime lapses;
  };

  void release(const proto::Host& host);

  std::deque<Post> posts_;
  std::size_t seats_ = 0;
  std::size_t remote_seats_ = 0;
  std::map<proto::Host, std::size_t> per_address_;
  std::uint32_t last_stream_ = 0;
  std::string last_cause_;
  LocalTime warned_ = LocalTime::min();
  std::array<std::atomic<std::uint64_t>, drop_names.size()> dropped_{};
};

}  // namespace tactus::web
