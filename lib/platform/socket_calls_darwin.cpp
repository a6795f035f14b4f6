#include <fcntl.h>
#include <mach/mach_time.h>
#include <unistd.h>

#include <cstdint>

#include "lib/platform/socket_calls.hpp"

namespace tactus::platform {
namespace {

/// macOS has no call that makes a handle with these flags.
void set_flags(int handle) {
  fcntl(handle, F_SETFD, FD_CLOEXEC);
  fcntl(handle, F_SETFL, O_NONBLOCK);
}

}  // namespace

int open_stamping_socket(int family) {
  const int handle = socket(family, SOCK_DGRAM, 0);
  if (handle < 0) return handle;
  set_flags(handle);
  // Here even a datagram raises SIGPIPE, once the system has shut its socket down, and that would end a game.
  set_option(handle, SOL_SOCKET, SO_NOSIGPIPE, 1);
  set_option(handle, SOL_SOCKET, SO_TIMESTAMP_MONOTONIC, 1);
  return handle;
}

void enlarge_buffers(int handle, int bytes) {
  // A size over the system's limit is refused, not cut. Datagrams are not buffered on their way out.
  while (bytes > 0 && !set_option(handle, SOL_SOCKET, SO_RCVBUF, bytes)) bytes /= 2;
}

// The stamp's clock stops while the machine sleeps and `steady_clock` does not, so only an age carries over.
std::optional<Duration> age_from(const cmsghdr* header) {
  if (header->cmsg_level != SOL_SOCKET || header->cmsg_type != SCM_TIMESTAMP_MONOTONIC) return std::nullopt;
  mach_timebase_info_data_t tick{};
  mach_timebase_info(&tick);
  return Duration{(mach_absolute_time() - read_control<std::uint64_t>(header)) * tick.numer / tick.denom};
}

bool open_pipe(std::array<int, 2>& ends) {
  if (pipe(ends.data()) != 0) return false;
  for (const int end : ends) set_flags(end);
  return true;
}

}  // namespace tactus::platform
