#pragma once

#include <string>

namespace tactus::test {

/// A port that is free for UDP and TCP, and another at each call. Unlike one that a socket has just let go,
/// it lies below those that the kernel hands out, so no other socket gets it by chance.
std::string unused_port();

}  // namespace tactus::test
