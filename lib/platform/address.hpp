#pragma once

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

#include <string>

#include "proto/endpoint.hpp"

namespace tactus::platform {

/// An endpoint as the socket calls take it.
struct SocketAddress {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  SocketAddress() = default;
  /// `v4` is the family of the socket: one of IPv6 takes IPv4 addresses in their mapped form.
  SocketAddress(const proto::Endpoint& endpoint, bool v4);

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }
  proto::Endpoint endpoint() const;
};

proto::Host host_of(const in_addr& address);
proto::Host host_of(const in6_addr& address);

// Each system has its own of these two.
/// Comes before any other call to the system's sockets. Throws `Error`.
void start_sockets();
/// Why `getaddrinfo` failed.
std::string lookup_fault(int code);

}  // namespace tactus::platform
