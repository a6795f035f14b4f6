// Timelines, and the divisions that they name, inside blobs.
#pragma once

#include "lib/time/segments.hpp"
#include "lib/timeline/timeline.hpp"
#include "proto/bytes.hpp"

namespace tactus::wire {

/// What a timeline refers to, by hash; 0 for nothing. The chart and the divisions are documents to fetch.
struct References {
  std::uint64_t tempo = 0;  ///< Of the whole map, which is the chart's if it does not fit the datagram.
  std::uint64_t chart = 0;
  std::uint64_t divisions = 0;
};

struct SentTimeline {
  Timeline timeline;  ///< With an excerpt of its tempo map, and no chart or divisions.
  References references;
};

/// As much of `map` around `position` as a datagram holds.
inline TempoMap excerpt_to_send(const TempoMap& map, Position position) {
  return excerpt(map, position, 24, 8);
}

/// Carries the tempo segments around `position`.
proto::Bytes encode_timeline(const Timeline& timeline, const References& references, Position position);
std::optional<SentTimeline> decode_timeline(proto::ByteView bytes);

proto::Bytes encode_divisions(std::span<const Division> divisions);
std::optional<std::vector<Division>> decode_divisions(proto::ByteView bytes);

}  // namespace tactus::wire
