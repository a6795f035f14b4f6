// Where the sockets of Linux and macOS differ. `udp_socket_posix.cpp` has all that they share.
#pragma once

#include <sys/socket.h>
#include <tactus/time.hpp>

#include <array>
#include <cstring>
#include <optional>

namespace tactus::platform {

/// A UDP socket that never blocks, is not inherited, raises no signal, and stamps what it receives. Negative
/// on a fault, which is in `errno`.
int open_stamping_socket(int family);
/// Gives the socket buffers of `bytes` each way, or as near to that as the system allows.
void enlarge_buffers(int handle, int bytes);
/// How long ago a datagram came, if this control message is its stamp and can be believed.
std::optional<Duration> age_from(const cmsghdr* header);
/// A pipe that never blocks and is not inherited. False on a fault, which is in `errno`.
bool open_pipe(std::array<int, 2>& ends);

inline bool set_option(int handle, int level, int name, int value) {
  return setsockopt(handle, level, name, &value, sizeof value) == 0;
}

template <class Value>
Value read_control(const cmsghdr* header) {
  Value value{};
  std::memcpy(&value, CMSG_DATA(header), sizeof value);
  return value;
}

}  // namespace tactus::platform
