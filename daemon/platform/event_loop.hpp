#pragma once

#include <tactus/time.hpp>

#include <functional>
#include <memory>

#include "lib/platform/udp_socket.hpp"

namespace tactus::platform {

/// Runs tasks on one thread: when they are posted, when a datagram waits, or at a time. Only `post` is
/// thread-safe. A process has one.
class EventLoop {
 public:
  using Task = std::function<void()>;

  /// The socket must outlive it. Throws `Error`.
  explicit EventLoop(const UdpSocket& socket);
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop();

  void post(Task task);
  /// Runs it once. Call this only when the socket has just been found empty.
  void when_readable(Task task);
  /// Runs it once, as soon after `time` as the system can. It takes the place of one that still waits.
  void at(LocalTime time, Task task);

  /// Until `stop`, or until the user or the system asks the process to end.
  void run();
  void stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::platform
