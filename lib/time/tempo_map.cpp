#include <tactus/error.hpp>
#include <tactus/tempo_map.hpp>

#include "lib/time/grid.hpp"
#include "lib/time/text.hpp"

namespace tactus {

void grid::check(Bpm bpm) {
  if (!(bpm.value >= 1e-6 && bpm.value <= 1e15)) {
    throw Error("the BPM must be above zero, not " + number_text(bpm.value));
  }
}

void grid::check(Meter meter) {
  if (meter.beats < 1 || meter.beats > 1024 || meter.unit < 1 || meter.unit > 1024) {
    throw Error("both numbers of a metre must be from 1 to 1024, not " + to_string(meter));
  }
}

void grid::check(Quarters place) {
  if (!(std::abs(place.value) <= 1e10)) {
    throw Error("a tempo map cannot reach quarter note " + number_text(place.value));
  }
}

void grid::check_bar_length(Quarters length) {
  if (!(length.value >= 1e-7 && length.value <= 1e4)) {
    throw Error("a bar cannot be " + number_text(length.value) + " quarter notes long");
  }
}

namespace {

using Kind = TempoSegment::Kind;

/// The last segment whose `key` is at most `value`, or else the first.
template <class Segment, class Value, class Key>
auto holding(const std::vector<Segment>& segments, Value value, Key key) {
  const auto after = std::ranges::upper_bound(segments, value, {}, key);
  return after == segments.begin() ? after : after - 1;
}

auto first_from(const std::vector<TempoSegment>& segments, Quarters quarters) {
  return std::ranges::lower_bound(segments, Quarters{quarters.value - grid::same_place}, {},
                                  &TempoSegment::quarter);
}

bool is_at(const TempoSegment& segment, Quarters quarters) {
  return std::abs(segment.quarter.value - quarters.value) <= grid::same_place;
}

Quarters bar_line(const MeterSegment& segment, std::int64_t bars) {
  return {segment.quarter.value + static_cast<double>(bars) * segment.bar_length.value};
}

double length_of_beat(const MeterSegment& segment, std::int64_t beat_in_bar) {
  const double full = grid::beat_length(segment.meter);
  return std::min(full, segment.bar_length.value - static_cast<double>(beat_in_bar) * full);
}

template <class Segment>
std::vector<Segment> around(const std::vector<Segment>& all, std::ptrdiff_t current, std::size_t most) {
  const auto count = static_cast<std::ptrdiff_t>(std::min(std::max<std::size_t>(most, 1), all.size()));
  const auto first =
      all.begin() + std::clamp<std::ptrdiff_t>(current - count / 4, 0, std::ssize(all) - count);
  return {first, first + count};
}

}  // namespace

TempoMap::TempoMap(Bpm bpm, Meter meter, Position first_beat)
    : TempoMap(TempoPlan{.first_beat = first_beat, .tempos = {{{}, bpm}}, .meters = {{0, meter, {}}}}) {}

TempoMap::TempoMap(std::vector<TempoSegment> tempos, std::vector<MeterSegment> meters)
    : tempos_(std::move(tempos)), meters_(std::move(meters)) {
  if (tempos_.empty() || meters_.empty()) throw Error("a tempo map needs a tempo and a metre");
  if (tempos_.size() > max_segments || meters_.size() > max_segments) {
    throw Error("a tempo map may hold at most " + std::to_string(max_segments) + " changes");
  }
  for (const TempoSegment& segment : tempos_) {
    grid::check(segment.bpm);
    grid::check(segment.quarter);
    if (segment.start <= Position{-longest_duration} || segment.start >= Position{longest_duration}) {
      throw Error("the tempo map is longer than 36 years");
    }
  }
  for (const MeterSegment& segment : meters_) {
    grid::check(segment.meter);
    grid::check(segment.quarter);
    grid::check_bar_length(segment.bar_length);
    if (std::abs(static_cast<double>(segment.bar)) > grid::largest_count ||
        std::abs(static_cast<double>(segment.beat)) > grid::largest_count) {
      throw Error("a tempo map cannot reach bar " + std::to_string(segment.bar));
    }
  }
  if (!std::ranges::is_sorted(tempos_, {}, &TempoSegment::start) ||
      !std::ranges::is_sorted(tempos_, {}, &TempoSegment::quarter) ||
      !std::ranges::is_sorted(meters_, {}, &MeterSegment::quarter) ||
      !std::ranges::is_sorted(meters_, {}, &MeterSegment::beat) ||
      !std::ranges::is_sorted(meters_, {}, &MeterSegment::bar)) {
    throw Error("a tempo map must run forwards");
  }
}

Position TempoMap::position_at(Quarters quarters) const {
  auto segment = first_from(tempos_, quarters);
  if (segment != tempos_.end() && is_at(*segment, quarters)) {
    if (segment->kind == Kind::delay && segment + 1 != tempos_.end()) ++segment;
    return segment->start;
  }
  if (segment != tempos_.begin()) {
    --segment;
    if (segment->kind == Kind::warp) return segment->start;
  }
  return segment->start + from_seconds((quarters.value - segment->quarter.value) * 60 / segment->bpm.value);
}

Quarters TempoMap::quarters_at(Position position) const {
  const TempoSegment& segment = *holding(tempos_, position, &TempoSegment::start);
  if (segment.kind != Kind::run && position >= segment.start) return segment.quarter;
  return {segment.quarter.value + to_seconds(position - segment.start) * segment.bpm.value / 60};
}

Quarters TempoMap::quarters_at(Beats beats) const {
  const std::int64_t beat = grid::floor_count(beats.value);
  const MeterSegment& segment = *holding(meters_, beat, &MeterSegment::beat);
  const int per_bar = grid::beats_in_bar(segment);
  const std::int64_t bars = grid::floor_divide(beat - segment.beat, per_bar);
  const std::int64_t in_bar = beat - segment.beat - bars * per_bar;
  return {bar_line(segment, bars).value + static_cast<double>(in_bar) * grid::beat_length(segment.meter) +
          (beats.value - static_cast<double>(beat)) * length_of_beat(segment, in_bar)};
}

Quarters TempoMap::quarters_at(BarPosition place) const {
  const MeterSegment& segment = *holding(meters_, place.bar, &MeterSegment::bar);
  // One division, last: equal fractions give the same double, however they are written.
  return {bar_line(segment, place.bar - segment.bar).value + segment.bar_length.value *
                                                                 static_cast<double>(place.part.numerator) /
                                                                 static_cast<double>(place.part.denominator)};
}

Beats TempoMap::beats_at(Quarters quarters) const {
  const MeterSegment& segment = *holding(meters_, quarters, &MeterSegment::quarter);
  const std::int64_t bars =
      grid::floor_count((quarters.value - segment.quarter.value) / segment.bar_length.value);
  const double into_bar = quarters.value - bar_line(segment, bars).value;
  const double full = grid::beat_length(segment.meter);
  const int per_bar = grid::beats_in_bar(segment);
  const std::int64_t in_bar = std::clamp<std::int64_t>(grid::floor_count(into_bar / full), 0, per_bar - 1);
  return {static_cast<double>(segment.beat + bars * per_bar + in_bar) +
          (into_bar - static_cast<double>(in_bar) * full) / length_of_beat(segment, in_bar)};
}

Bpm TempoMap::bpm_at(Position position) const {
  return holding(tempos_, position, &TempoSegment::start)->bpm;
}

BeatPlace TempoMap::place_of(std::int64_t beat) const {
  const MeterSegment& segment = *holding(meters_, beat, &MeterSegment::beat);
  const int per_bar = grid::beats_in_bar(segment);
  const std::int64_t bars = grid::floor_divide(beat - segment.beat, per_bar);
  return {segment.bar + bars, static_cast<int>(beat - segment.beat - bars * per_bar), per_bar, segment.meter};
}

std::optional<Quarters> TempoMap::next_ticking(Quarters quarters) const {
  const auto ticks = [](const TempoSegment& segment) {
    return segment.kind == Kind::run ? segment.bpm <= fastest_ticking : segment.kind != Kind::warp;
  };
  auto segment = first_from(tempos_, quarters);
  if (segment == tempos_.end() || !is_at(*segment, quarters)) {
    if (segment == tempos_.begin() ? segment->bpm <= fastest_ticking : ticks(segment[-1])) return quarters;
  }
  segment = std::find_if(segment, tempos_.end(), ticks);
  if (segment == tempos_.end()) return std::nullopt;
  return is_at(*segment, quarters) ? quarters : segment->quarter;
}

TempoMap TempoMap::with_tempo_from(Position position, Bpm bpm) const {
  // A warp at `position` takes no time, so it is already past.
  const auto kept_end = std::ranges::partition_point(tempos_, [&](const TempoSegment& segment) {
    return segment.start < position || (segment.start == position && segment.quarter < quarters_at(position));
  });
  std::vector<TempoSegment> tempos(tempos_.begin(), kept_end);
  if (tempos.empty()) {
    // The first segment also holds before its start, so the old tempo needs one of its own.
    const Position earlier = position - std::chrono::seconds{1};
    tempos.push_back({earlier, quarters_at(earlier), tempos_.front().bpm});
  }
  tempos.push_back({position, quarters_at(position), bpm});
  return {std::move(tempos), meters_};
}

TempoMap TempoMap::with_bar_from(std::int64_t beat, Meter meter) const {
  grid::check(meter);
  const MeterSegment& current = *holding(meters_, beat, &MeterSegment::beat);
  const BeatPlace place = place_of(beat);
  const std::int64_t bar_beat = beat - place.beat_in_bar;
  const Quarters line = bar_line(current, place.bar - current.bar);
  std::vector<MeterSegment> meters(meters_.begin(),
                                   std::ranges::lower_bound(meters_, bar_beat, {}, &MeterSegment::beat));
  if (meters.empty()) {
    meters.push_back({place.bar - 1,
                      bar_beat - place.beats_in_bar,
                      {line.value - current.bar_length.value},
                      current.meter,
                      current.bar_length});
  }
  const Quarters cut{place.beat_in_bar * grid::beat_length(current.meter)};
  if (place.beat_in_bar > 0) meters.push_back({place.bar, bar_beat, line, current.meter, cut});
  meters.push_back({place.bar + (place.beat_in_bar > 0 ? 1 : 0),
                    beat,
                    {line.value + cut.value},
                    meter,
                    grid::bar_length(meter)});
  return {tempos_, std::move(meters)};
}

TempoMap TempoMap::excerpt(Position position, std::size_t tempos, std::size_t meters) const {
  return {around(tempos_, holding(tempos_, position, &TempoSegment::start) - tempos_.begin(), tempos),
          around(meters_, holding(meters_, quarters_at(position), &MeterSegment::quarter) - meters_.begin(),
                 meters)};
}

}  // namespace tactus
