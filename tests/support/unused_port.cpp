#include "tests/support/unused_port.hpp"

#include <netinet/in.h>
#include <unistd.h>

#include <cstdint>
#include <stdexcept>

namespace tactus::test {
namespace {

/// Linux hands out ports from 32,768 up.
constexpr int lowest = 22'000;
constexpr int count = 10'000;

bool is_free(int type, int port) {
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<std::uint16_t>(port)),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const int handle = socket(AF_INET, type | SOCK_CLOEXEC, 0);
  if (handle < 0) return false;
  const bool bound = bind(handle, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  close(handle);
  return bound;
}

}  // namespace

std::string unused_port() {
  // Test programs that run side by side start far apart.
  static int next = getpid() % count * 97;
  for (int tried = 0; tried < count; ++tried) {
    const int port = lowest + next++ % count;
    if (is_free(SOCK_DGRAM, port) && is_free(SOCK_STREAM, port)) return std::to_string(port);
  }
  throw std::runtime_error("no port is free");
}

}  // namespace tactus::test
