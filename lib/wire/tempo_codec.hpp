// Times and tempo maps inside blobs.
#pragma once

#include <tactus/tempo_map.hpp>

#include "lib/time/duration.hpp"
#include "proto/bytes.hpp"

namespace tactus::wire {

/// A duration or a time in nanoseconds. One beyond `longest_duration` spoils the reader.
Duration read_duration(proto::Reader& in);
inline Position read_position(proto::Reader& in) { return Position{read_duration(in)}; }

inline void write_time(proto::Writer& out, Duration duration) { out.i64(duration.count()); }
template <class Clock>
void write_time(proto::Writer& out, std::chrono::time_point<Clock, Duration> time) {
  write_time(out, time.time_since_epoch());
}

void write_tempo_map(proto::Writer& out, const TempoMap& map);
/// Spoils the reader if the bytes hold no valid map.
TempoMap read_tempo_map(proto::Reader& in);

std::uint64_t hash_of(const TempoMap& map);

}  // namespace tactus::wire
