#include "daemon/outputs/dmx_packets.hpp"

namespace tactus::dmx {
namespace {

using namespace std::string_view_literals;

// Where sACN's three layers start, each with its own length; and two fields.
constexpr std::size_t root_layer = 16;
constexpr std::size_t framing_layer = 38;
constexpr std::size_t levels_layer = 115;
constexpr std::size_t list_layer = 112;
constexpr std::size_t root_vector_end = 21;
constexpr std::size_t universe_field = 113;

constexpr std::uint32_t data_vector = 4;
constexpr std::uint32_t extended_vector = 8;
constexpr std::uint16_t discovery_universe = 64'214;

std::uint16_t length_from(std::size_t layer, std::size_t size) {
  return static_cast<std::uint16_t>(0x7000 | (size - layer));
}

/// Up to the end of the sender's name, of a packet of so many bytes.
proto::Writer sacn_head(const DmxSettings& settings, std::uint32_t root_vector, std::size_t size) {
  constexpr std::size_t name_bytes = 64;
  const proto::Bytes sender(settings.sender.begin(), settings.sender.end());
  const proto::Bytes backwards(sender.rbegin(), sender.rend());
  std::string name = settings.sender.substr(0, name_bytes - 1);
  name.resize(name_bytes);
  proto::Writer out;
  out.u16(0x10).u16(0).raw("ASC-E1.17\0\0\0"sv).u16(length_from(root_layer, size)).u32(root_vector);
  // A UUID of version 8, which its maker may fill as it likes.
  out.u64((proto::hash_of(sender) & ~0xf000ULL) | 0x8000).u64(proto::hash_of(backwards) >> 2 | 1ULL << 63);
  out.u16(length_from(framing_layer, size)).u32(2).raw(name);
  return out;
}

}  // namespace

proto::Bytes sacn_packet(const DmxSettings& settings, std::uint16_t universe, std::uint8_t sequence,
                         proto::ByteView levels, bool ends) {
  constexpr std::uint8_t stream_terminated = 0x40;
  const std::size_t size = levels_layer + 11 + levels.size();
  proto::Writer out = sacn_head(settings, data_vector, size);
  out.u8(settings.priority).u16(0).u8(sequence).u8(ends ? stream_terminated : 0).u16(universe);
  // Set properties, of one byte each from address 0 on: the start code, and then the levels.
  out.u16(length_from(levels_layer, size))
      .u8(2)
      .u8(0xa1)
      .u16(0)
      .u16(1)
      .u16(static_cast<std::uint16_t>(levels.size() + 1));
  return out.u8(0).raw(levels).take();
}

proto::Bytes sacn_discovery_packet(const DmxSettings& settings) {
  const std::size_t size = list_layer + 8 + 2 * settings.universes.size();
  proto::Writer out = sacn_head(settings, extended_vector, size);
  // The list is the first page and the last.
  out.u32(0).u16(length_from(list_layer, size)).u32(1).u8(0).u8(0);
  for (const std::uint16_t universe : settings.universes) out.u16(universe);
  return out.take();
}

proto::Host sacn_group_of(proto::ByteView packet) {
  if (packet[root_vector_end] == extended_vector)
    return proto::Host::v4(239, 255, discovery_universe >> 8, discovery_universe & 0xff);
  return proto::Host::v4(239, 255, packet[universe_field], packet[universe_field + 1]);
}

proto::Bytes artnet_packet(std::uint16_t universe, std::uint8_t sequence, proto::ByteView levels) {
  constexpr std::uint16_t version = 14;
  proto::Writer out;
  // The opcode and the universe have their low bytes first.
  out.raw("Art-Net\0"sv).u8(0).u8(0x50).u16(version).u8(sequence).u8(0);
  out.u8(static_cast<std::uint8_t>(universe)).u8(static_cast<std::uint8_t>(universe >> 8));
  return out.u16(static_cast<std::uint16_t>(levels.size())).raw(levels).take();
}

}  // namespace tactus::dmx
