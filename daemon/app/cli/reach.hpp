// Where the daemon of `--server` is. These throw `Error` for an unknown host.
#pragma once

#include "lib/platform/udp_socket.hpp"
#include "proto/messages.hpp"

namespace tactus::cli {

inline bool is_local(const std::string& server) {
  return platform::resolve(server, proto::default_port).front().host.is_loopback();
}

/// What to add to the news that it does not answer.
inline std::string reach_advice(const std::string& server) {
  return is_local(server) ? "" : " (it needs --bind 0.0.0.0, and a firewall must pass UDP)";
}

}  // namespace tactus::cli
