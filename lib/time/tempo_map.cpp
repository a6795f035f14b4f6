#include <tactus/tempo_map.hpp>

#include "lib/time/grid.hpp"

namespace tactus {

namespace {

using Kind = TempoSegment::Kind;

/// Charts use absurd tempos for visual tricks. Faster stretches keep their timing but have no ticks.
constexpr Bpm fastest_ticking{10'000};

auto first_from(const std::vector<TempoSegment>& segments, Quarters quarters) {
  return std::ranges::lower_bound(segments, Quarters{quarters.value - grid::same_place}, {},
                                  &TempoSegment::quarter);
}

bool is_at(const TempoSegment& segment, Quarters quarters) {
  return std::abs(segment.quarter.value - quarters.value) <= grid::same_place;
}

double length_of_beat(const MeterSegment& segment, std::int64_t beat_in_bar) {
  const double full = grid::beat_length(segment.meter);
  return std::min(full, segment.bar_length.value - static_cast<double>(beat_in_bar) * full);
}

}  // namespace

TempoMap::TempoMap() {
  static const auto usual = std::make_shared<const Segments>(Segments{{TempoSegment{}}, {MeterSegment{}}});
  segments_ = usual;
}

TempoMap::TempoMap(Bpm bpm, Meter meter, Position first_beat)
    : TempoMap(TempoPlan{.first_beat = first_beat, .tempos = {{{}, bpm}}, .meters = {{0, meter, {}}}}) {}

bool TempoMap::operator==(const TempoMap& other) const { return *segments_ == *other.segments_; }

Position TempoMap::position_at(Quarters quarters) const {
  auto segment = first_from(segments_->tempos, quarters);
  if (segment != segments_->tempos.end() && is_at(*segment, quarters)) {
    if (segment->kind == Kind::delay && segment + 1 != segments_->tempos.end()) ++segment;
    return segment->start;
  }
  if (segment != segments_->tempos.begin()) {
    --segment;
    if (segment->kind == Kind::warp) return segment->start;
  }
  return segment->start + from_seconds((quarters.value - segment->quarter.value) * 60 / segment->bpm.value);
}

Quarters TempoMap::quarters_at(Position position) const {
  const TempoSegment& segment = *holding(segments_->tempos, position, &TempoSegment::start);
  if (segment.kind != Kind::run && position >= segment.start) return segment.quarter;
  return {segment.quarter.value + to_seconds(position - segment.start) * segment.bpm.value / 60};
}

Quarters TempoMap::quarters_at(Beats beats) const {
  const std::int64_t beat = grid::floor_count(beats.value);
  const MeterSegment& segment = *holding(segments_->meters, beat, &MeterSegment::beat);
  const int per_bar = grid::beats_in_bar(segment);
  const std::int64_t bars = grid::floor_divide(beat - segment.beat, per_bar);
  const std::int64_t in_bar = beat - segment.beat - bars * per_bar;
  return {grid::bar_line(segment, bars).value +
          static_cast<double>(in_bar) * grid::beat_length(segment.meter) +
          (beats.value - static_cast<double>(beat)) * length_of_beat(segment, in_bar)};
}

Quarters TempoMap::quarters_at(BarPosition place) const {
  const MeterSegment& segment = *holding(segments_->meters, place.bar, &MeterSegment::bar);
  // One division, last: equal fractions give the same double, however they are written.
  return {grid::bar_line(segment, place.bar - segment.bar).value +
          segment.bar_length.value * static_cast<double>(place.part.numerator) /
              static_cast<double>(place.part.denominator)};
}

Beats TempoMap::beats_at(Quarters quarters) const {
  const MeterSegment& segment = *holding(segments_->meters, quarters, &MeterSegment::quarter);
  const std::int64_t bars =
      grid::floor_count((quarters.value - segment.quarter.value) / segment.bar_length.value);
  const double into_bar = quarters.value - grid::bar_line(segment, bars).value;
  const double full = grid::beat_length(segment.meter);
  const int per_bar = grid::beats_in_bar(segment);
  const std::int64_t in_bar = std::clamp<std::int64_t>(grid::floor_count(into_bar / full), 0, per_bar - 1);
  return {static_cast<double>(segment.beat + bars * per_bar + in_bar) +
          (into_bar - static_cast<double>(in_bar) * full) / length_of_beat(segment, in_bar)};
}

Bpm TempoMap::bpm_at(Position position) const {
  return holding(segments_->tempos, position, &TempoSegment::start)->bpm;
}

BeatPlace TempoMap::place_of(std::int64_t beat) const {
  const MeterSegment& segment = *holding(segments_->meters, beat, &MeterSegment::beat);
  const int per_bar = grid::beats_in_bar(segment);
  const std::int64_t bars = grid::floor_divide(beat - segment.beat, per_bar);
  return {segment.bar + bars, static_cast<int>(beat - segment.beat - bars * per_bar), per_bar, segment.meter};
}

std::optional<Quarters> next_ticking(const TempoMap& map, Quarters quarters) {
  const std::vector<TempoSegment>& tempos = Segments::of(map).tempos;
  const auto ticks = [](const TempoSegment& segment) {
    return segment.kind == Kind::run ? segment.bpm <= fastest_ticking : segment.kind != Kind::warp;
  };
  auto segment = first_from(tempos, quarters);
  if (segment == tempos.end() || !is_at(*segment, quarters)) {
    if (segment == tempos.begin() ? segment->bpm <= fastest_ticking : ticks(segment[-1])) return quarters;
  }
  segment = std::find_if(segment, tempos.end(), ticks);
  if (segment == tempos.end()) return std::nullopt;
  return is_at(*segment, quarters) ? quarters : segment->quarter;
}

}  // namespace tactus
