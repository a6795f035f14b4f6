#include "lib/time/segments.hpp"

#include <tactus/error.hpp>

#include "lib/time/grid.hpp"

namespace tactus {
namespace {

template <class Segment>
std::vector<Segment> around(const std::vector<Segment>& all, std::ptrdiff_t current, std::size_t most) {
  const auto count = static_cast<std::ptrdiff_t>(std::min(std::max<std::size_t>(most, 1), all.size()));
  const auto first =
      all.begin() + std::clamp<std::ptrdiff_t>(current - count / 4, 0, std::ssize(all) - count);
  return {first, first + count};
}

}  // namespace

TempoMap Segments::to_map() && {
  if (tempos.empty() || meters.empty()) throw Error("a tempo map needs a tempo and a metre");
  if (tempos.size() > TempoMap::max_changes || meters.size() > TempoMap::max_changes) {
    throw Error("a tempo map may hold at most " + std::to_string(TempoMap::max_changes) + " changes");
  }
  for (const TempoSegment& segment : tempos) {
    grid::check(segment.bpm);
    grid::check(segment.quarter);
    if (segment.start <= Position{-longest_duration} || segment.start >= Position{longest_duration}) {
      throw Error("the tempo map is longer than 36 years");
    }
  }
  for (const MeterSegment& segment : meters) {
    grid::check(segment.meter);
    grid::check(segment.quarter);
    grid::check_bar_length(segment.bar_length);
    if (std::abs(static_cast<double>(segment.bar)) > grid::largest_count ||
        std::abs(static_cast<double>(segment.beat)) > grid::largest_count) {
      throw Error("a tempo map cannot reach bar " + std::to_string(segment.bar));
    }
  }
  if (!std::ranges::is_sorted(tempos, {}, &TempoSegment::start) ||
      !std::ranges::is_sorted(tempos, {}, &TempoSegment::quarter) ||
      !std::ranges::is_sorted(meters, {}, &MeterSegment::quarter) ||
      !std::ranges::is_sorted(meters, {}, &MeterSegment::beat) ||
      !std::ranges::is_sorted(meters, {}, &MeterSegment::bar)) {
    throw Error("a tempo map must run forwards");
  }
  TempoMap map;
  map.segments_ = std::make_shared<const Segments>(std::move(*this));
  return map;
}

TempoMap with_tempo_from(const TempoMap& map, Position position, Bpm bpm) {
  const Segments& old = Segments::of(map);
  // A warp at `position` takes no time, so it is already past.
  const auto kept_end = std::ranges::partition_point(old.tempos, [&](const TempoSegment& segment) {
    return segment.start < position ||
           (segment.start == position && segment.quarter < map.quarters_at(position));
  });
  std::vector<TempoSegment> tempos(old.tempos.begin(), kept_end);
  if (tempos.empty()) {
    // The first segment also holds before its start, so the old tempo needs one of its own.
    const Position earlier = position - std::chrono::seconds{1};
    tempos.push_back({earlier, map.quarters_at(earlier), old.tempos.front().bpm});
  }
  tempos.push_back({position, map.quarters_at(position), bpm});
  return map_of(std::move(tempos), old.meters);
}

TempoMap with_bar_from(const TempoMap& map, std::int64_t beat, Meter meter) {
  const Segments& old = Segments::of(map);
  grid::check(meter);
  const MeterSegment& current = *holding(old.meters, beat, &MeterSegment::beat);
  const BeatPlace place = map.place_of(beat);
  const std::int64_t bar_beat = beat - place.beat_in_bar;
  const Quarters line = grid::bar_line(current, place.bar - current.bar);
  std::vector<MeterSegment> meters(old.meters.begin(),
                                   std::ranges::lower_bound(old.meters, bar_beat, {}, &MeterSegment::beat));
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
  return map_of(old.tempos, std::move(meters));
}

TempoMap excerpt(const TempoMap& map, Position position, std::size_t tempos, std::size_t meters) {
  const Segments& old = Segments::of(map);
  return map_of(
      around(old.tempos, holding(old.tempos, position, &TempoSegment::start) - old.tempos.begin(), tempos),
      around(old.meters,
             holding(old.meters, map.quarters_at(position), &MeterSegment::quarter) - old.meters.begin(),
             meters));
}

}  // namespace tactus
