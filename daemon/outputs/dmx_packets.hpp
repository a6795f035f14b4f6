// A universe's levels as sACN (ANSI E1.31) and Art-Net carry them.
#pragma once

#include "daemon/outputs/output_settings.hpp"

namespace tactus::dmx {

inline constexpr std::uint16_t sacn_port = 5568;
inline constexpr std::uint16_t artnet_port = 6454;

/// `ends` tells receivers that the stream is over.
proto::Bytes sacn_packet(const DmxSettings& settings, std::uint16_t universe, std::uint8_t sequence,
                         proto::ByteView levels, bool ends);
/// Names the universes that are sent.
proto::Bytes sacn_discovery_packet(const DmxSettings& settings);
/// The multicast group for either kind.
proto::Host sacn_group_of(proto::ByteView packet);

proto::Bytes artnet_packet(std::uint16_t universe, std::uint8_t sequence, proto::ByteView levels);

}  // namespace tactus::dmx
