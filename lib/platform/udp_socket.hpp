// UDP with the kernel's receive times, for IPv4 and IPv6 alike.
#pragma once

#include <tactus/time.hpp>

#include <optional>
#include <utility>

#include "lib/platform/address_text.hpp"
#include "proto/osc.hpp"

namespace tactus::platform {

#ifdef _WIN32
using Handle = std::intptr_t;
#else
using Handle = int;
#endif

/// Never blocks. Sending is thread-safe; receiving belongs to one thread.
/// Windows gives no receive times, so there they are taken on reading.
class UdpSocket {
 public:
  struct Received {
    proto::ByteView bytes;  ///< Valid until the next call. An oversized datagram is one byte over the limit.
    proto::Endpoint from;
    proto::Host to;  ///< Which of this machine's addresses it came to.
    LocalTime time;  ///< When it arrived, however long it then waited to be read.
  };

  /// Throws `Error` if the port is taken or the address is not this machine's. `::` also takes IPv4.
  static UdpSocket bound_to(const proto::Endpoint& local);
  /// For sending to one peer, and hearing only from it. With no route to it yet, each send tries again.
  static UdpSocket aimed_at(const proto::Endpoint& peer);

  UdpSocket(UdpSocket&& other) noexcept { *this = std::move(other); }
  UdpSocket& operator=(UdpSocket&& other) noexcept {
    std::swap(handle_, other.handle_);
    v4_ = other.v4_;
    peer_ = other.peer_;
    return *this;
  }
  ~UdpSocket();

  /// False if the datagram was dropped here. `from` makes a reply leave by the address that was asked.
  bool send(proto::ByteView bytes, const proto::Endpoint& to, const proto::Host& from = {}) const;
  /// To the peer of `aimed_at`.
  bool send(proto::ByteView bytes) const;
  std::optional<Received> receive();

  proto::Endpoint local() const;
  Handle handle() const { return handle_; }

 private:
  explicit UdpSocket(const proto::Endpoint& endpoint);

  Handle handle_ = -1;
  bool v4_ = true;
  proto::Endpoint peer_;
  std::array<std::uint8_t, proto::max_datagram + 1> buffer_{};
};

/// Lets a thread sleep until a datagram, a time or another thread's call.
class Waker {
 public:
  Waker();
  Waker(const Waker&) = delete;
  Waker& operator=(const Waker&) = delete;
  ~Waker();

  void wait(const UdpSocket& socket, LocalTime until) const;
  /// Thread-safe.
  void wake() const;

 private:
  std::array<Handle, 2> handles_{};  ///< The ends of a pipe, or on Windows two events.
};

}  // namespace tactus::platform
