#include "daemon/outputs/values.hpp"

#include "lib/time/grid.hpp"

namespace tactus {

std::int64_t beat_in_phrase(const Timeline& timeline, std::int64_t beat, int phrase_beats,
                            const Outlet& outlet) {
  const BeatPlace place = timeline.tempo->place_of(beat);
  const std::int64_t first_bar =
      outlet.live.phrase_bar ? *outlet.live.phrase_bar : outlet.sections.phrase_bar(timeline, beat);
  const std::int64_t beats = (place.bar - first_bar) * place.beats_in_bar + place.beat_in_bar;
  return beats - grid::floor_divide(beats, phrase_beats) * phrase_beats;
}

std::optional<double> energy_at(const Timeline& timeline, Position position, const Outlet& outlet) {
  return outlet.live.is_listening() ? outlet.live.energy : outlet.sections.energy_at(timeline, position);
}

Values values_at(const DueEvent& due, const Mapping& mapping, const Outlet& outlet) {
  const Event& event = due.event;
  const Timeline& timeline = timeline_at(outlet.history, due.time);
  // On a tick a phase is 0, though the position was rounded to just before it.
  constexpr double hair = 1e-6;
  const double beats = timeline.tempo->beats_at(event.position).value;
  const auto phase_of = [](double count) { return std::max(count - std::floor(count + hair), 0.0); };
  const std::int64_t beat = grid::floor_count(beats + hair);
  const BeatPlace place = timeline.tempo->place_of(beat);
  const double phase = phase_of(beats);

  Values values;
  values.set_cue_arguments(event.arguments);
  values[Value::beat] = static_cast<std::int32_t>(beat);
  values[Value::bar] = static_cast<std::int32_t>(place.bar);
  values[Value::beat_in_bar] = place.beat_in_bar;
  values[Value::index] = static_cast<std::int32_t>(event.index);
  values[Value::epoch] = static_cast<std::int32_t>(event.epoch);
  values[Value::pass] = static_cast<std::int32_t>(event.pass);
  values[Value::id] = std::string(event.name);
  // The number at the end of an id, as 1.10 is in "LX 1.10".
  values[Value::number] = std::string(event.name.substr(event.name.find_last_not_of("0123456789.") + 1));
  Billing track = Billing::of(timeline.track, timeline.chart.get());
  values[Value::track] = track.number;
  values[Value::title] = std::move(track.title);
  values[Value::standby] = outlet.standby ? outlet.standby->number : 0;
  values[Value::standby_title] = outlet.standby ? outlet.standby->title : "";
  values[Value::state] = std::string(to_string(event.state));
  values[Value::bpm] = event.bpm.value;
  values[Value::position] = to_seconds(event.position);
  values[Value::beat_phase] = phase;
  values[Value::bar_phase] = (place.beat_in_bar + phase) / place.beats_in_bar;
  values[Value::phrase_phase] =
      (static_cast<double>(beat_in_phrase(timeline, beat, mapping.phrase_beats, outlet)) + phase) /
      mapping.phrase_beats;
  values[Value::division_phase] = 0.0;
  for (const Division& division :
       timeline.divisions ? std::span(*timeline.divisions) : std::span<const Division>{}) {
    if (division.name != mapping.name) continue;
    values[Value::division_phase] = phase_of(beats * static_cast<double>(division.beats.denominator) /
                                             static_cast<double>(division.beats.numerator));
  }
  const InputLevels& levels = outlet.live.levels;
  values[Value::confidence] = outlet.live.confidence;
  values[Value::bar_confidence] = outlet.live.bar_confidence;
  values[Value::energy] = energy_at(timeline, event.position, outlet).value_or(0);
  values[Value::loudness] = double{levels.loudness};
  values[Value::bass] = double{levels.bass};
  values[Value::mid] = double{levels.mid};
  values[Value::treble] = double{levels.treble};
  return values;
}

proto::OscMessage standard_message(const Event& event) {
  if (const auto signal = signal_of(event)) {
    proto::OscMessage message{"/tactus/" + std::string(name_of(*signal)), {}};
    if (signal == MusicSignal::energy) message.arguments.push_back(to_osc(energy_in(event.arguments)));
    return message;
  }
  proto::OscMessage message{"/tactus/" + std::string(to_string(event.type)), {}};
  const auto index = static_cast<std::int32_t>(event.index);
  switch (event.type) {
    case EventType::beat:
      message.arguments = {index, static_cast<std::int32_t>(event.bar), event.beat_in_bar,
                           to_osc(event.bpm.value)};
      break;
    case EventType::bar: message.arguments = {index}; break;
    case EventType::division:
    case EventType::cue: message.arguments = {std::string(event.name), index}; break;
    case EventType::state: message.arguments = {std::string(to_string(event.state))}; break;
    case EventType::jump: message.arguments = {to_osc(to_seconds(event.position))}; break;
    case EventType::media: message.arguments = {std::string(event.name)}; break;
    case EventType::end: break;
  }
  for (const Argument& argument : event.arguments) message.arguments.push_back(to_osc(argument));
  return message;
}

}  // namespace tactus
