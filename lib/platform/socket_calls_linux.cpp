#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "lib/platform/socket_calls.hpp"

namespace tactus::platform {

int open_stamping_socket(int family) {
  const int handle = socket(family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (handle >= 0) set_option(handle, SOL_SOCKET, SO_TIMESTAMPNS, 1);
  return handle;
}

void enlarge_buffers(int handle, int bytes) {
  // Without the privilege to force it, the size is cut to the system's limit.
  for (const auto& [forced, plain] :
       {std::pair{SO_RCVBUFFORCE, SO_RCVBUF}, std::pair{SO_SNDBUFFORCE, SO_SNDBUF}}) {
    if (!set_option(handle, SOL_SOCKET, forced, bytes)) set_option(handle, SOL_SOCKET, plain, bytes);
  }
}

std::optional<Duration> age_from(const cmsghdr* header) {
  using namespace std::chrono_literals;
  if (header->cmsg_level != SOL_SOCKET || header->cmsg_type != SCM_TIMESTAMPNS) return std::nullopt;
  const auto stamp = read_control<timespec>(header);
  const Duration age = std::chrono::system_clock::now().time_since_epoch() -
                       (std::chrono::seconds{stamp.tv_sec} + Duration{stamp.tv_nsec});
  // The stamp is on the wall clock, and an age out of this range means that it was stepped.
  if (age < 0s || age >= 500ms) return std::nullopt;
  return age;
}

bool open_pipe(std::array<int, 2>& ends) { return pipe2(ends.data(), O_NONBLOCK | O_CLOEXEC) == 0; }

}  // namespace tactus::platform
