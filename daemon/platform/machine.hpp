// What other machines know this one by.
#pragma once

#include <string>
#include <vector>

#include "proto/endpoint.hpp"

namespace tactus::platform {

/// Whether a TCP port needs `SO_REUSEADDR` to be taken again while its last connections are closing. On
/// Windows it does not, and that option would take the port from a program that is running.
#ifdef _WIN32
inline constexpr bool asks_to_reuse_ports = false;
#else
inline constexpr bool asks_to_reuse_ports = true;
#endif

std::string machine_name();
/// The IPv4 addresses of the interfaces that are up, but for loopback.
std::vector<proto::Host> machine_addresses();

}  // namespace tactus::platform
