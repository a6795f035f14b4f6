#include "lib/transport/metronome.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/time/grid.hpp"
#include "lib/time/segments.hpp"
#include "lib/timeline/ticks.hpp"
#include "lib/verbs/arguments.hpp"
#include "lib/wire/timeline_codec.hpp"

namespace tactus {
namespace {

/// `map` with its steady beats so much later. The tempo bends on the way from `position`, by at most a
/// quarter, so no tick is lost or doubled. A bend that is under way is taken over.
TempoMap nudged(const TempoMap& map, Position position, double seconds) {
  const TempoSegment& steady = tempo_segments(map).back();
  const double rate = steady.bpm.value / 60;
  const double wanted = steady.quarter.value + (to_seconds(position - steady.start) - seconds) * rate;
  const double ahead = map.quarters_at(position).value - wanted;
  const double span = std::max(1.0, 4 * std::abs(ahead));
  const TempoMap bent = with_tempo_from(map, position, {steady.bpm.value * (1 - ahead / span)});
  return with_tempo_from(bent, position + from_seconds(span / rate), steady.bpm);
}

}  // namespace

Metronome::Metronome(Schedule& schedule, const TransportSettings& settings, Bpm bpm, Meter meter,
                     const Timing& timing)
    : Transport(schedule, settings, Song::metronome(bpm, meter)) {
  start(settings.paused ? State::paused : State::playing, {}, timing);
}

std::unique_ptr<Metronome> Metronome::take_over(Schedule& schedule, TransportSettings settings, Bpm bpm,
                                                Meter meter, Timing timing) {
  settings.speed = 1;
  if (schedule.history().empty() || schedule.newest().rate == 0 || !is_ticking(schedule.newest().state))
    return std::make_unique<Metronome>(schedule, settings, bpm, meter, timing);
  if (!timing.line) timing.line = schedule.line_from(At::bar, timing.horizon.now + timing.horizon.lead);
  const Timeline& music = schedule.newest();
  const Position position = schedule.position_at(schedule.moment_of(timing, {}));
  const std::int64_t beat = grid::floor_count(music.tempo->beats_at(position).value + 0.5);
  return std::make_unique<Metronome>(schedule, TransportSettings{},
                                     Bpm{std::clamp(music.bpm_at(position).value, 1.0, 1000.0)},
                                     music.tempo->place_of(beat).meter, timing);
}

bool Metronome::check(const Order& order, const Horizon& horizon) const {
  if (order.is<verb::LoopSong>() || order.is<verb::LoopRange>())
    throw Error("loop needs a song: the metronome has no end");
  if (const auto* scale = std::get_if<verb::ScaleTempo>(&order.value)) {
    checked_bpm(steady_bpm().value * scale->factor);
    return true;
  }
  if (order.is<verb::Nudge>() || order.is<verb::Downbeat>()) {
    if (state() != State::playing)
      throw Error(std::string(order.verb->name) + " needs a metronome that is running");
    return true;
  }
  return order.is<verb::SetBpm>() || order.is<verb::SetMeter>() || order.is<verb::Tap>() ||
         Transport::check(order, horizon);
}

void Metronome::obey(const verb::Any& value, const Timing& timing) {
  const Moment moment = moment_of(timing);
  const Position position = schedule_.position_at(moment);
  const TempoMap& map = *song_.tempo;
  const auto set_bpm = [&](double written) { set_map(with_tempo_from(map, position, {written}), position); };
  std::visit(
      Overloaded{[&](const verb::SetBpm& set) { set_bpm(set.bpm.value / speed_); },
                 [&](const verb::ScaleTempo& scale) { set_bpm(written_bpm().value * scale.factor); },
                 [&](const verb::SetMeter& set) {
                   const std::int64_t beat = first_tick_from(map, {1, 1}, position).value_or(0);
                   const BeatPlace place = map.place_of(beat);
                   const int rest_of_bar = (place.beats_in_bar - place.beat_in_bar) % place.beats_in_bar;
                   set_map(with_bar_from(map, beat + rest_of_bar, set.meter), position);
                 },
                 [&](const verb::Tap&) {
                   if (const auto grid = taps_.tap(timing.given())) follow_taps(*grid, moment);
                 },
                 [&](const verb::Nudge& nudge) {
                   set_map(nudged(map, position, to_seconds(nudge.later) * speed_), position);
                 },
                 [&](const verb::Downbeat& downbeat) {
                   // The operator means the beat that was nearest to the press, not to the end of the lead.
                   const Position meant =
                       timing.line ? position : schedule_.position_at(schedule_.moment_at(timing.given()));
                   Meter meter = meter_segments(map).back().meter;
                   meter.beats = downbeat.beats.value_or(meter.beats);
                   set_map(with_bar_from(map, grid::floor_count(map.beats_at(meant).value + 0.5), meter),
                           meant);
                 },
                 [&](const auto&) { Transport::obey(value, timing); }},
      value);
}

Bpm Metronome::written_bpm() const { return tempo_segments(*song_.tempo).back().bpm; }

void Metronome::follow_taps(TapTempo::Grid grid, Moment moment) {
  const TempoMap& map = *song_.tempo;
  const Position position = schedule_.position_at(moment);
  const Beats now = map.beats_at(position);
  const double period = to_seconds(grid.period) * speed_;
  const Bpm tapped{60 / period * grid::beat_length(map.place_of(grid::floor_count(now.value)).meter)};
  if (state() != State::playing) {
    set_map(with_tempo_from(map, position, tapped), position);
    return;
  }
  // Bend the tempo until a tapped beat that is at least half a beat away, so that no tick is lost or doubled.
  const double since_tap = to_seconds(moment.time - grid.beat) / to_seconds(grid.period);
  const double wait = std::ceil(since_tap + 0.5) - since_tap;
  const Beats landing{std::round(now.value + wait + 0.1)};
  const double quarters = map.quarters_at(landing).value - map.quarters_at(position).value;
  const TempoMap bent = with_tempo_from(map, position, {quarters * 60 / (wait * period)});
  set_map(with_tempo_from(bent, position + from_seconds(wait * period), tapped), position);
}

void Metronome::set_map(const TempoMap& map, Position position) {
  song_.tempo = std::make_shared<const TempoMap>(wire::excerpt_to_send(map, position));
  // From a stop the metronome starts afresh, with beat 0 at position 0.
  if (state() == State::stopped) rewind();
  schedule_.refine(song_.tempo);
}

void Metronome::rewind() {
  song_.tempo = std::make_shared<const TempoMap>(written_bpm(), meter_segments(*song_.tempo).back().meter);
}

}  // namespace tactus
