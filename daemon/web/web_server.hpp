// HTTP and WebSocket, on a thread of their own.
#pragma once

#include <tactus/time.hpp>

#include <functional>
#include <memory>

#include "daemon/actions/drops.hpp"
#include "daemon/web/site.hpp"
#include "proto/endpoint.hpp"

namespace tactus::web {

/// Each WebSocket is an endpoint with a `stream` of its own, and behaves as UDP does: a message that cannot
/// go soon is dropped, and the protocol heals the gap. Every method is thread-safe, and none waits for a
/// browser.
class WebServer {
 public:
  /// Called on the server's thread.
  struct Hooks {
    /// That WebSocket is read no further until `resume`, so one that floods holds up only itself.
    std::function<void(const proto::Endpoint& from, proto::Bytes bytes, LocalTime arrived)> received;
    std::function<void(const proto::Endpoint& from)> closed;
    std::function<void(const std::string& line)> warn;
    /// That connection waits for `answer`.
    std::function<void(std::uint32_t stream, const std::string& level)> notes_asked;
    /// Likewise. `from` announced the digest, which has yet to be held against the body.
    std::function<void(std::uint32_t stream, const proto::Endpoint& from, std::string digest,
                       std::string body)>
        posted;
  };

  /// Takes the port. Throws `Error` if it cannot.
  WebServer(const proto::Endpoint& local, Origins origins);
  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;
  ~WebServer();

  /// Call once. Connections wait until then.
  void start(Hooks hooks);
  void resume(std::uint32_t stream);
  /// Lets the machine of that WebSocket post one request with this digest, soon.
  void expect_post(std::string digest, const proto::Endpoint& from);
  void answer(std::uint32_t stream, SharedResponse response);
  /// False if the message was dropped here.
  bool send(std::uint32_t stream, proto::Bytes bytes);
  /// Closes the WebSockets that `origins` would not have let in.
  void set_origins(Origins origins);
  /// Moves what has been dropped since the last call into `drops`.
  void collect(Drops& drops);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::web
