// What a tempo map is made of, and the maps that are made from another.
#pragma once

#include <tactus/tempo_map.hpp>

#include <algorithm>
#include <span>

namespace tactus {

/// A stretch of the song from `start` to the next segment's.
struct TempoSegment {
  enum class Kind : std::uint8_t { run, stop, delay, warp };
  Position start;
  Quarters quarter;
  Bpm bpm;
  Kind kind = Kind::run;
  friend bool operator==(const TempoSegment&, const TempoSegment&) = default;
};

/// A run of equal bars, from the line of bar `bar`, which is beat `beat`, to the next segment's.
struct MeterSegment {
  std::int64_t bar = 0;
  std::int64_t beat = 0;
  Quarters quarter;
  Meter meter;
  Quarters bar_length{4};
  friend bool operator==(const MeterSegment&, const MeterSegment&) = default;
};

struct Segments {
  std::vector<TempoSegment> tempos;
  std::vector<MeterSegment> meters;
  friend bool operator==(const Segments&, const Segments&) = default;

  static const Segments& of(const TempoMap& map) { return *map.segments_; }
  /// Throws `Error` unless both lists are in order and in range.
  TempoMap to_map() &&;
};

inline std::span<const TempoSegment> tempo_segments(const TempoMap& map) { return Segments::of(map).tempos; }
inline std::span<const MeterSegment> meter_segments(const TempoMap& map) { return Segments::of(map).meters; }
/// Throws `Error`.
inline TempoMap map_of(std::vector<TempoSegment> tempos, std::vector<MeterSegment> meters) {
  return Segments{std::move(tempos), std::move(meters)}.to_map();
}

/// The last segment whose `key` is at most `value`, or else the first.
template <class Segment, class Value, class Key>
auto holding(const std::vector<Segment>& segments, Value value, Key key) {
  const auto after = std::ranges::upper_bound(segments, value, {}, key);
  return after == segments.begin() ? after : after - 1;
}

/// The first place from `quarters` on whose ticks are not left out; nothing if there is none.
std::optional<Quarters> next_ticking(const TempoMap& map, Quarters quarters);

/// The same up to `position`, and steady at `bpm` from there, with no jump in phase. Throws `Error`.
TempoMap with_tempo_from(const TempoMap& map, Position position, Bpm bpm);
/// The same up to `beat`, which starts a bar of `meter`. The bar before it is cut short if need be.
/// Throws `Error`.
TempoMap with_bar_from(const TempoMap& map, std::int64_t beat, Meter meter);
/// At most so many segments around `position`, where it agrees with the whole map.
TempoMap excerpt(const TempoMap& map, Position position, std::size_t tempos, std::size_t meters);

}  // namespace tactus
