#include "daemon/detection/beat_schedule.hpp"

#include <algorithm>

#include "lib/time/segments.hpp"

namespace tactus::detect {
namespace {

// What one datagram holds.
constexpr std::size_t most_tempos = 12;
constexpr std::size_t most_meters = 4;

template <class Segment>
std::vector<Segment> latest(std::span<const Segment> segments, std::size_t most) {
  const auto kept = segments.last(std::min(segments.size(), most));
  return {kept.begin(), kept.end()};
}

Quarters quarter_of(std::int64_t beat) { return {static_cast<double>(beat)}; }

MeterSegment bars_from(std::int64_t bar, std::int64_t beat, int beats_in_bar) {
  return {bar, beat, quarter_of(beat), {beats_in_bar, 4}, quarter_of(beats_in_bar)};
}

}  // namespace

std::int64_t BeatSchedule::open_beat(Position now) const {
  const Position horizon = now + settling_time;
  auto beat = static_cast<std::int64_t>(std::floor(map_->quarters_at(horizon).value));
  while (time_of(beat) < horizon) ++beat;
  return std::max(beat, first_beat_);
}

void BeatSchedule::stop(Position now) {
  // An output with a latency has sent its beats ahead of time; their indices are used up as well.
  resume_beat_ = open_beat(now + std::chrono::milliseconds{500});
  resume_bar_ = map_->place_of(resume_beat_ - 1).bar + 1;
}

std::int64_t BeatSchedule::start(Position now, Position time, Bpm bpm) {
  first_beat_ = resume_beat_;
  // The beat before must lie in the past, or it would tick too: wait just after it if need be.
  const Duration lead = std::min(time - now, from_seconds(0.999 * 60 / bpm.value));
  const Quarters from{quarter_of(first_beat_).value - to_seconds(lead) * bpm.value / 60};
  std::vector<TempoSegment> tempos{{time - lead, from, bpm}};
  if (time - lead > now) tempos.insert(tempos.begin(), {now, from, bpm, TempoSegment::Kind::stop});
  map_ = std::make_shared<TempoMap>(
      map_of(std::move(tempos), std::vector{bars_from(resume_bar_, first_beat_, 4)}));
  return first_beat_;
}

void BeatSchedule::move(Position now, Position time, Bpm bpm) {
  const Position horizon = now + settling_time;
  const Quarters target = quarter_of(open_beat(now));
  const Quarters reached = map_->quarters_at(horizon);
  auto tempos = latest(tempo_segments(*map_), most_tempos - 2);
  while (tempos.size() > 1 && tempos.back().start >= horizon) tempos.pop_back();
  if (tempos.back().start >= horizon) tempos.clear();

  // The beat waits for a moment if it is ahead, and skips if it is behind. It never runs backwards.
  const Position resume = time - from_seconds((target.value - reached.value) * 60 / bpm.value);
  if (resume > horizon) {
    tempos.push_back({horizon, reached, bpm, TempoSegment::Kind::stop});
    tempos.push_back({resume, reached, bpm});
  } else {
    const double ahead = to_seconds(time - horizon) * bpm.value / 60;
    tempos.push_back({horizon, {std::max(target.value - ahead, reached.value)}, bpm});
  }
  map_ = std::make_shared<TempoMap>(map_of(std::move(tempos), latest(meter_segments(*map_), most_meters)));
}

void BeatSchedule::count(std::int64_t beat, int beat_in_bar, int beats_in_bar) {
  const BeatPlace place = map_->place_of(beat);
  if (place.beat_in_bar == beat_in_bar && place.meter.beats == beats_in_bar) return;
  // An output with a latency may have sent the beat already, so its bar is never lowered.
  const bool opens_bar = beat_in_bar == 0 && place.beat_in_bar != 0 && beat != first_beat_;
  const std::int64_t bar = place.bar + (opens_bar ? 1 : 0);
  const std::int64_t line = beat - beat_in_bar;
  auto meters = latest(meter_segments(*map_), most_meters - 1);
  std::erase_if(meters, [&](const MeterSegment& old) { return old.beat >= line || old.bar > bar; });
  meters.push_back(bars_from(bar, line, beats_in_bar));
  map_ = std::make_shared<TempoMap>(map_of(latest(tempo_segments(*map_), most_tempos), std::move(meters)));
}

}  // namespace tactus::detect
