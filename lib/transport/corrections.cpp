// The verbs that correct a beat tracker, as they apply to the metronome.
#include <tactus/error.hpp>

#include "lib/time/grid.hpp"
#include "lib/time/segments.hpp"
#include "lib/transport/arguments.hpp"
#include "lib/transport/transport.hpp"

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

bool Transport::correct(const Command& command, const Horizon& horizon) {
  const std::string& verb = command.verb;
  const bool scales = verb == "double" || verb == "halve";
  if (!scales && verb != "nudge" && verb != "downbeat") return false;
  if (!is_metronome()) throw Error(verb + " works on the metronome and while listening");
  if (scales) {
    const double bpm = tempo_segments(*song_.tempo).back().bpm.value * settings_.speed;
    return obey({"bpm", {checked_bpm(verb == "double" ? bpm * 2 : bpm / 2).value}, command.at}, horizon);
  }
  if (state() != State::playing) throw Error(verb + " needs a metronome that is running");

  Schedule::Change change;
  if (verb == "nudge") {
    change = [this, seconds = number_argument(command, 0, "milliseconds", -250, 250) / 1000](Moment moment) {
      const Position position = schedule_.position_at(moment);
      set_map(nudged(*song_.tempo, position, seconds * settings_.speed), position);
    };
  } else {
    Meter meter = meter_segments(*song_.tempo).back().meter;
    if (!command.arguments.empty()) {
      meter.beats = static_cast<int>(number_argument(command, 0, "the beats in a bar", 1, 16));
    }
    // The operator means the beat that was nearest to the press, not to the end of the lead.
    change = [this, meter, at = command.at, pressed = horizon.now - horizon.age](Moment moment) {
      const Position meant = schedule_.position_at(at == At::once ? schedule_.moment_at(pressed) : moment);
      const std::int64_t beat = grid::floor_count(song_.tempo->beats_at(meant).value + 0.5);
      set_map(with_bar_from(*song_.tempo, beat, meter), meant);
    };
  }
  schedule_.when(command.at, horizon, horizon.lead, [this, change](Moment moment) {
    if (is_metronome()) change(moment);
  });
  return true;
}

}  // namespace tactus
