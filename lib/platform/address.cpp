#include "lib/platform/address.hpp"

#include <tactus/error.hpp>

#include <cstring>
#include <memory>

#include "lib/platform/address_text.hpp"
#include "lib/time/text.hpp"

namespace tactus::platform {

proto::Host host_of(const in_addr& address) {
  proto::Host host = proto::Host::v4(0, 0, 0, 0);
  std::memcpy(&host.bytes[12], &address, sizeof address);
  return host;
}

proto::Host host_of(const in6_addr& address) {
  proto::Host host;
  std::memcpy(host.bytes.data(), &address, sizeof address);
  return host;
}

SocketAddress::SocketAddress(const proto::Endpoint& endpoint, bool v4) {
  if (v4) {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(endpoint.port)};
    std::memcpy(&address.sin_addr, &endpoint.host.bytes[12], sizeof address.sin_addr);
    std::memcpy(&storage, &address, size = sizeof address);
  } else {
    sockaddr_in6 address{
        .sin6_family = AF_INET6, .sin6_port = htons(endpoint.port), .sin6_scope_id = endpoint.scope};
    std::memcpy(&address.sin6_addr, endpoint.host.bytes.data(), sizeof address.sin6_addr);
    std::memcpy(&storage, &address, size = sizeof address);
  }
}

proto::Endpoint SocketAddress::endpoint() const {
  if (storage.ss_family == AF_INET) {
    sockaddr_in address{};
    std::memcpy(&address, &storage, sizeof address);
    return {host_of(address.sin_addr), ntohs(address.sin_port)};
  }
  sockaddr_in6 address{};
  std::memcpy(&address, &storage, sizeof address);
  return {host_of(address.sin6_addr), ntohs(address.sin6_port), address.sin6_scope_id};
}

std::vector<proto::Endpoint> resolve(std::string_view text, std::uint16_t default_port) {
  std::string_view host = trimmed(text);
  std::uint16_t port = default_port;
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && (host.find(':') == colon || host[colon - 1] == ']')) {
    const auto number = parse_number(host.substr(colon + 1));
    if (!number || *number < 1 || *number > UINT16_MAX || *number != std::floor(*number)) {
      throw Error("the port in " + in_quotes(text) + " must be from 1 to 65535");
    }
    port = static_cast<std::uint16_t>(*number);
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty()) throw Error(in_quotes(text) + " names no host");

  start_sockets();
  const addrinfo hints{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
  addrinfo* first = nullptr;
  if (const int fault = getaddrinfo(std::string(host).c_str(), nullptr, &hints, &first)) {
    throw Error("cannot find host " + in_quotes(host) + ": " + lookup_fault(fault));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, freeaddrinfo);
  std::vector<proto::Endpoint> endpoints;
  for (const addrinfo* info = first; info; info = info->ai_next) {
    SocketAddress address;
    std::memcpy(&address.storage, info->ai_addr, info->ai_addrlen);
    endpoints.push_back(address.endpoint());
    endpoints.back().port = port;
  }
  std::ranges::stable_partition(endpoints, [](const proto::Endpoint& found) { return found.host.is_v4(); });
  return endpoints;
}

proto::Subnet parse_subnet(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::string address(trimmed(text.substr(0, slash)));
  in_addr v4{};
  in6_addr v6{};
  const bool is_v4 = inet_pton(AF_INET, address.c_str(), &v4) == 1;
  const double width = is_v4 ? 32 : 128;
  const auto bits = slash == std::string_view::npos ? width : parse_number(text.substr(slash + 1));
  if ((!is_v4 && inet_pton(AF_INET6, address.c_str(), &v6) != 1) || !bits || *bits < 0 || *bits > width) {
    throw Error(in_quotes(text) + " is not an address or a subnet, like 192.0.2.7 or 192.0.2.0/24");
  }
  return {is_v4 ? host_of(v4) : host_of(v6), static_cast<int>(128 - width + *bits)};
}

std::string to_string(const proto::Endpoint& endpoint) {
  const bool v4 = endpoint.host.is_v4();
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(v4 ? AF_INET : AF_INET6, &endpoint.host.bytes[v4 ? 12 : 0], text.data(), text.size());
  const std::string host = text.data();
  return (v4 ? host : "[" + host + "]") + ":" + std::to_string(endpoint.port);
}

}  // namespace tactus::platform
