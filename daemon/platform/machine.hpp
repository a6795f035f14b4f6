// What other machines know this one by.
#pragma once

#include <string>
#include <vector>

#include "proto/endpoint.hpp"

namespace tactus::platform {

std::string machine_name();
/// The IPv4 addresses of the interfaces that are up, but for loopback.
std::vector<proto::Host> machine_addresses();

}  // namespace tactus::platform
