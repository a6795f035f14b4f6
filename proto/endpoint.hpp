// Network addresses as plain values.
#pragma once

#include <algorithm>
#include <array>

#include "proto/bytes.hpp"

namespace tactus::proto {

/// An IPv6 address. IPv4 is held in its mapped form, ::ffff:a.b.c.d.
struct Host {
  std::array<std::uint8_t, 16> bytes{};
  friend auto operator<=>(const Host&, const Host&) = default;

  static Host v4(std::uint8_t a, std::uint8_t b, std::uint8_t c, std::uint8_t d) {
    return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, a, b, c, d}};
  }
  bool is_v4() const { return std::equal(bytes.begin(), bytes.begin() + 12, v4(0, 0, 0, 0).bytes.begin()); }
  bool is_any() const { return *this == Host{} || *this == v4(0, 0, 0, 0); }
  bool is_loopback() const {
    return is_v4() ? bytes[12] == 127 : *this == Host{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
  }
};

struct Endpoint {
  Host host;
  std::uint16_t port = 0;
  std::uint32_t scope = 0;   ///< The interface of a link-local IPv6 address.
  std::uint32_t stream = 0;  ///< Tells WebSockets apart; 0 for UDP.
  friend auto operator<=>(const Endpoint&, const Endpoint&) = default;
};

/// The hosts that share the first `bits` of the 128 of `base`.
struct Subnet {
  Host base;
  int bits = 128;

  bool contains(const Host& host) const {
    for (int i = 0; i * 8 < bits; ++i) {
      const int ignored = std::max(0, 8 - (bits - i * 8));
      if (host.bytes[i] >> ignored != base.bytes[i] >> ignored) return false;
    }
    return true;
  }
};

}  // namespace tactus::proto
