#include <fcntl.h>

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include "daemon/platform/event_loop.hpp"

namespace tactus::platform {
namespace {

auto unless_cancelled(EventLoop::Task task) {
  return [task = std::move(task)](const asio::error_code& cancelled) {
    if (!cancelled) task();
  };
}

}  // namespace

struct EventLoop::Parts {
  asio::io_context io{1};
  /// Asio only waits on the socket: it cannot give the kernel's receive times.
  asio::posix::stream_descriptor readable{io};
  asio::steady_timer timer{io};
};

EventLoop::EventLoop(const UdpSocket& socket) : parts_(std::make_unique<Parts>()) {
  parts_->readable.assign(fcntl(socket.handle(), F_DUPFD_CLOEXEC, 0));
}

EventLoop::~EventLoop() = default;

void EventLoop::post(Task task) { asio::post(parts_->io, std::move(task)); }

void EventLoop::when_readable(Task task) {
  parts_->readable.async_wait(asio::posix::descriptor_base::wait_read, unless_cancelled(std::move(task)));
}

void EventLoop::at(LocalTime time, Task task) {
  parts_->timer.expires_at(time);
  parts_->timer.async_wait(unless_cancelled(std::move(task)));
}

void EventLoop::run() {
  asio::signal_set signals(parts_->io, SIGINT, SIGTERM);
  signals.async_wait([this](const asio::error_code&, int) { stop(); });
  parts_->io.run();
}

void EventLoop::stop() { parts_->io.stop(); }

}  // namespace tactus::platform
