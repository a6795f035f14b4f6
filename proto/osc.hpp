// OSC 1.0 messages with the types i, f, s and b, and d, which Tactus only reads.
#pragma once

#include <optional>
#include <variant>

#include "proto/bytes.hpp"

namespace tactus::proto {

/// No datagram that Tactus sends or accepts is larger, so none is ever fragmented.
inline constexpr std::size_t max_datagram = 1200;

using OscArgument = std::variant<std::int32_t, float, std::string, Bytes, double>;

struct OscMessage {
  std::string address;
  std::vector<OscArgument> arguments;
  friend bool operator==(const OscMessage&, const OscMessage&) = default;

  /// The argument at `index`, or null if there is none of that type.
  template <class Type>
  const Type* get(std::size_t index) const {
    return index < arguments.size() ? std::get_if<Type>(&arguments[index]) : nullptr;
  }
};

/// OSC cannot carry a zero byte in a string: text ends at its first.
Bytes encode(const OscMessage& message);

/// Nothing if `datagram` is no well-formed message. Tools send more types than Tactus does: `h`, `T` and
/// `F` are read as `i`, and `S` as `s`. The arguments end at the first of any other type.
std::optional<OscMessage> decode(ByteView datagram);

/// The messages of a datagram, which may be a bundle of them; time tags are ignored. Empty if it is
/// malformed.
std::vector<OscMessage> decode_packet(ByteView datagram);

}  // namespace tactus::proto
