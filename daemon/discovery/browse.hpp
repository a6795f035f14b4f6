#pragma once

#include <tactus/time.hpp>

#include <stop_token>

#include "daemon/discovery/dns.hpp"

namespace tactus::dns {

inline const Name tactus_service{"_tactus", "_udp", "local"};
inline const Name os2l_service{"_os2l", "_tcp", "local"};

struct Found {
  std::string name;
  proto::Endpoint endpoint;
};

/// Asks on every interface, and gives those that answer in that time, by name. Throws `Error`.
std::vector<Found> browse(const Name& service, Duration time, const std::stop_token& stop = {});

}  // namespace tactus::dns
