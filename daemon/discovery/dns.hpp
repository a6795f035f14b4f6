// DNS-SD over multicast DNS (RFC 6763 and 6762), on IPv4: how Tactus finds an OS2L receiver, and is found.
//
// This file has as much of DNS's messages as that takes. Each system's own service has another interface, and
// on Linux it may not be running.
#pragma once

#include <optional>

#include "proto/endpoint.hpp"

namespace tactus::dns {

inline constexpr std::uint16_t multicast_port = 5353;
inline const proto::Host multicast_group = proto::Host::v4(224, 0, 0, 251);

/// Its labels, which may hold dots.
using Name = std::vector<std::string>;
bool same_name(const Name& a, const Name& b);

// NOLINTNEXTLINE(performance-enum-size): a message may hold any other.
enum class Type : std::uint16_t { address = 1, pointer = 12, text = 16, service = 33, any = 255 };

struct Question {
  Name name;
  Type type = Type::pointer;
};

struct Record {
  Name name;
  Type type = Type::pointer;
  std::uint32_t seconds_to_live = 0;
  Name target;             ///< Of a pointer or a service.
  std::uint16_t port = 0;  ///< Of a service.
  proto::Host address;
};

struct Message {
  std::uint16_t id = 0;
  bool is_response = false;
  std::vector<Question> questions;
  std::vector<Record> records;
};

/// A response with no questions is multicast, and its records replace what caches hold.
proto::Bytes encode(const Message& message);
std::optional<Message> decode(proto::ByteView bytes);

}  // namespace tactus::dns
