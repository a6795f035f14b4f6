// HTTP and WebSocket by hand on a loopback socket, so that a test can do what no browser would.
#pragma once

#include <tactus/client.hpp>

#include "proto/messages.hpp"
#include "tests/support/process.hpp"

namespace tactus::test {

/// Failures throw `std::runtime_error`.
class WebPeer {
 public:
  struct Page {
    int status = 0;
    std::string headers;
    std::string body;
  };

  explicit WebPeer(const std::string& port);
  WebPeer(const WebPeer&) = delete;
  WebPeer& operator=(const WebPeer&) = delete;
  ~WebPeer();

  void write(std::string_view bytes) const;
  Page read_page(bool has_body = true);
  Page get(const std::string& path);
  /// Asks for `/ws`. `headers` are more lines, each with its CRLF.
  Page upgrade(const std::string& headers = "");

  void send(proto::ByteView bytes) const;
  void send(const proto::Message& message) const { send(proto::encode_message(message)); }
  /// Reads on to the next message of that type.
  template <class Wanted>
  Wanted await() {
    for (;;) {
      if (const proto::Message message = receive(); const auto* wanted = std::get_if<Wanted>(&message))
        return *wanted;
    }
  }
  /// Subscribes if need be, and gives the daemon's reply.
  Reply ask(const Command& command, const std::string& key = "");
  /// Reads until the daemon closes the connection or the WebSocket.
  void await_close();

 private:
  bool fill();
  std::string take(std::size_t count);
  proto::Message receive();

  std::string port_;
  int handle_;
  std::string unread_;
  std::uint32_t counter_ = 0;
};

}  // namespace tactus::test
