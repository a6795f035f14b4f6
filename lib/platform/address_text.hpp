// Network addresses to and from text.
#pragma once

#include "proto/endpoint.hpp"

namespace tactus::platform {

/// Every address of `HOST`, `HOST:PORT`, `[IPV6]:PORT` or a bare IPv6 address, IPv4 first.
/// A name can take seconds to look up. Throws `Error`.
std::vector<proto::Endpoint> resolve(std::string_view text, std::uint16_t default_port);
/// `ADDRESS` or `ADDRESS/BITS`, in numbers. Throws `Error`.
proto::Subnet parse_subnet(std::string_view text);
std::string to_string(const proto::Endpoint& endpoint);

}  // namespace tactus::platform
