#include "lib/wire/tempo_codec.hpp"

#include <tactus/error.hpp>

#include "lib/time/segments.hpp"

namespace tactus::wire {

Duration read_duration(proto::Reader& in) {
  const Duration value{in.i64()};
  return in.require(value >= -longest_duration && value <= longest_duration) ? value : Duration{};
}

void write_tempo_map(proto::Writer& out, const TempoMap& map) {
  out.count(tempo_segments(map).size());
  for (const TempoSegment& segment : tempo_segments(map)) {
    write_time(out, segment.start);
    out.f64(segment.quarter.value).f64(segment.bpm.value).u8(static_cast<std::uint8_t>(segment.kind));
  }
  out.count(meter_segments(map).size());
  for (const MeterSegment& segment : meter_segments(map)) {
    out.i64(segment.bar).i64(segment.beat).f64(segment.quarter.value);
    out.i32(segment.meter.beats).i32(segment.meter.unit).f64(segment.bar_length.value);
  }
}

TempoMap read_tempo_map(proto::Reader& in) {
  std::vector<TempoSegment> tempos(in.count(25));
  for (TempoSegment& segment : tempos) {
    segment = {read_position(in), {in.f64()}, {in.f64()}, static_cast<TempoSegment::Kind>(in.u8())};
    in.require(segment.kind <= TempoSegment::Kind::warp);
  }
  std::vector<MeterSegment> meters(in.count(40));
  for (MeterSegment& segment : meters) {
    segment = {in.i64(), in.i64(), {in.f64()}, {in.i32(), in.i32()}, {in.f64()}};
  }
  try {
    return map_of(std::move(tempos), std::move(meters));
  } catch (const Error&) {
    in.require(false);
    return {};
  }
}

std::uint64_t hash_of(const TempoMap& map) {
  proto::Writer out;
  write_tempo_map(out, map);
  return proto::hash_of(out.take());
}

}  // namespace tactus::wire
