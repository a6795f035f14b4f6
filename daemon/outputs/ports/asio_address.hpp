#pragma once

#include <asio/ip/address.hpp>

#include "proto/endpoint.hpp"

namespace tactus {

inline asio::ip::address asio_address(const proto::Endpoint& endpoint) {
  const asio::ip::address_v6 v6(endpoint.host.bytes, endpoint.scope);
  return endpoint.host.is_v4() ? asio::ip::address(asio::ip::make_address_v4(asio::ip::v4_mapped, v6)) : v6;
}

}  // namespace tactus
