#include "proto/osc.hpp"

#include <algorithm>

namespace tactus::proto {
namespace {

constexpr std::size_t padding_after(std::size_t size) { return (4 - size % 4) % 4; }

void pad(Writer& out) {
  while (out.size() % 4 != 0) out.u8(0);
}

void write_string(Writer& out, std::string_view text) { pad(out.raw(text.substr(0, text.find('\0'))).u8(0)); }

std::string read_string(Reader& in) {
  const ByteView rest = in.rest();
  const auto end = std::ranges::find(rest, 0);
  const auto size = static_cast<std::size_t>(end - rest.begin()) + 1;
  in.raw(size + padding_after(size));
  return {rest.begin(), end};
}

std::optional<OscArgument> read_argument(Reader& in, char type) {
  switch (type) {
    case 'i': return in.i32();
    case 'f': return std::bit_cast<float>(in.u32());
    case 's':
    case 'S': return read_string(in);
    case 'b': {
      const ByteView blob = in.raw(in.count(1));
      in.raw(padding_after(blob.size()));
      return Bytes(blob.begin(), blob.end());
    }
    case 'd': return in.f64();
    case 'h': return static_cast<std::int32_t>(std::clamp<std::int64_t>(in.i64(), INT32_MIN, INT32_MAX));
    case 'T': return 1;
    case 'F': return 0;
    default: return std::nullopt;
  }
}

/// The datagram's size bounds the depth: each bundle takes 20 bytes.
bool unpack(ByteView packet, std::vector<OscMessage>& messages) {
  if (packet.empty() || packet.front() != '#') {
    auto message = decode(packet);
    if (message) messages.push_back(std::move(*message));
    return message.has_value();
  }
  Reader in(packet);
  in.require(read_string(in) == "#bundle");
  in.u64();
  while (in.ok() && !in.rest().empty()) in.require(unpack(in.raw(in.count(1)), messages));
  return in.ok();
}

}  // namespace

Bytes encode(const OscMessage& message) {
  Writer out;
  write_string(out, message.address);
  std::string types = ",";
  for (const OscArgument& argument : message.arguments) types += "ifsbd"[argument.index()];
  write_string(out, types);
  for (const OscArgument& argument : message.arguments) {
    if (const auto* whole = std::get_if<std::int32_t>(&argument)) {
      out.i32(*whole);
    } else if (const auto* real = std::get_if<float>(&argument)) {
      out.u32(std::bit_cast<std::uint32_t>(*real));
    } else if (const auto* precise = std::get_if<double>(&argument)) {
      out.f64(*precise);
    } else if (const auto* text = std::get_if<std::string>(&argument)) {
      write_string(out, *text);
    } else {
      const auto& blob = std::get<Bytes>(argument);
      pad(out.count(blob.size()).raw(blob));
    }
  }
  return out.take();
}

std::optional<OscMessage> decode(ByteView datagram) {
  if (datagram.size() > max_datagram) return std::nullopt;
  Reader in(datagram);
  OscMessage message{read_string(in), {}};
  in.require(message.address.starts_with('/'));
  // Senders older than OSC 1.0 leave out the types of a message with no arguments.
  const std::string types = in.rest().empty() ? "," : read_string(in);
  in.require(types.starts_with(','));
  for (std::size_t i = 1; i < types.size() && in.ok(); ++i) {
    auto argument = read_argument(in, types[i]);
    if (!argument) break;
    message.arguments.push_back(std::move(*argument));
  }
  if (!in.ok()) return std::nullopt;
  return message;
}

std::vector<OscMessage> decode_packet(ByteView datagram) {
  std::vector<OscMessage> messages;
  if (datagram.size() > max_datagram || !unpack(datagram, messages)) messages.clear();
  return messages;
}

}  // namespace tactus::proto
