#include "daemon/outputs/mapped_driver.hpp"

#include <utility>

#include "lib/time/grid.hpp"

namespace tactus {
namespace {

using On = Mapping::On;

bool counts_phrases(const Mapping& mapping) {
  return mapping.on == On::phrase || (mapping.on == On::ramp && mapping.ramp == Value::phrase_phase);
}

bool is_for(const Mapping& mapping, const Event& event) {
  if (const auto signal = signal_of(event)) return mapping.on == On::music && mapping.signal == signal;
  const std::string_view name = event.type == EventType::state ? to_string(event.state) : event.name;
  return mapping.on == static_cast<On>(event.type) && (mapping.name.empty() || mapping.name == name) &&
         name.starts_with(mapping.prefix);
}

/// Only a message with a release can be held. Any other is sent once, as the music passes the cue's start.
bool is_held_by(const Mapping& mapping, const Event& event) {
  return mapping.on == On::cue && mapping.release && event.end && is_for(mapping, event);
}

/// A ramp is also sent on the tick at which it wraps, so that pulse and phase agree.
bool wraps(const Mapping& mapping, const Event& event, bool phrase) {
  if (mapping.on != On::ramp) return false;
  return (mapping.ramp == Value::beat_phase && event.type == EventType::beat) ||
         (mapping.ramp == Value::bar_phase && event.type == EventType::bar) ||
         (mapping.ramp == Value::phrase_phase && phrase) ||
         (mapping.ramp == Value::division_phase && event.type == EventType::division &&
          event.name == mapping.name);
}

}  // namespace

MappedDriver::MappedDriver(std::vector<Mapping> mappings)
    : mappings_(std::move(mappings)),
      ramps_due_(mappings_.size()),
      pulls_tool_(maps(On::bpm) && maps(On::resync)) {}

bool MappedDriver::maps(On on) const { return std::ranges::count(mappings_, on, &Mapping::on) > 0; }

void MappedDriver::follow_songs(const DueEvent& due, const Outlet& outlet) {
  if (!outlet.standby || due.event.type == EventType::cue) return;
  const int track = timeline_at(outlet.history, due.time).track.number;
  const bool is_new = std::exchange(track_, track) != track;
  const bool other_stands_by = standby_ != outlet.standby;
  if (other_stands_by) standby_ = outlet.standby;
  if (is_new || other_stands_by) new_billing(due, outlet);
  if (is_new && track > 0) send_each(On::track, due, outlet);
  if (other_stands_by && standby_->number > 0) send_each(On::standby, due, outlet);
}

void MappedDriver::event(const DueEvent& due, const Outlet& outlet) {
  const Event& event = due.event;
  if (event.type == EventType::state) state_ = event.state;
  follow_songs(due, outlet);
  if (mappings_.empty()) return;
  // A cue can come late, with a tempo that is over.
  if (event.type != EventType::cue) follow_tempo(due, outlet);
  const Timeline& timeline = timeline_at(outlet.history, due.time);
  const BeatPlace place =
      event.type == EventType::beat ? timeline.tempo->place_of(event.index) : BeatPlace{0, 1};
  const bool resync =
      place.beat_in_bar == 0 && needs_resync(due.time, grid::bar_length(place.meter), outlet.live);
  for (const Mapping& mapping : mappings_) {
    const bool phrase = event.type == EventType::beat && counts_phrases(mapping) &&
                        beat_in_phrase(timeline, event.index, mapping.phrase_beats, outlet) == 0;
    if ((is_for(mapping, event) && !is_held_by(mapping, event)) || (mapping.on == On::phrase && phrase) ||
        (mapping.on == On::resync && resync) || wraps(mapping, event, phrase)) {
      send(mapping, due, outlet);
    }
  }
}

void MappedDriver::hold(std::uint64_t key, const DueEvent& cue, const Outlet& outlet) {
  for (const Mapping& mapping : mappings_) {
    if (is_held_by(mapping, cue.event)) send(mapping, cue, outlet, key);
  }
}

bool MappedDriver::takes_divisions() const {
  return std::ranges::any_of(mappings_, [](const Mapping& mapping) {
    return mapping.on == On::division || (mapping.on == On::ramp && mapping.ramp == Value::division_phase);
  });
}

DaemonTime MappedDriver::run_until(DaemonTime time, const Outlet& outlet) {
  if (mappings_.empty() && !outlet.standby) return DaemonTime::max();
  const DueEvent now = moment_of(outlet.history, time);
  follow_songs(now, outlet);
  follow_tempo(now, outlet);
  DaemonTime next = is_ticking(now.event.state) ? repeat_tempo_at_ : DaemonTime::max();
  for (std::size_t i = 0; i < mappings_.size(); ++i) {
    if (mappings_[i].on != On::ramp) continue;
    if (ramps_due_[i] <= time) {
      send(mappings_[i], now, outlet);
      const Duration period = from_seconds(1 / mappings_[i].rate);
      ramps_due_[i] = time + period - time.time_since_epoch() % period;
    }
    next = std::min(next, ramps_due_[i]);
  }
  return next;
}

void MappedDriver::new_levels(const Outlet& outlet) {
  if (outlet.live.levels.onset) send_each(On::onset, moment_of(outlet.history, outlet.time), outlet);
}

void MappedDriver::close(const Outlet& outlet) {
  DueEvent stop = moment_of(outlet.history, outlet.time, EventType::state);
  stop.event.state = State::stopped;
  state_ == State::stopped ? release_all(outlet) : event(stop, outlet);
}

void MappedDriver::test(const Outlet& outlet) {
  const DueEvent beat = moment_of(outlet.history, outlet.time);
  // A cue's message could do anything on stage, so a test leaves those out.
  constexpr std::array left_out{On::beat,  On::cue,   On::state, On::end,
                                On::media, On::music, On::track, On::standby};
  for (const Mapping& mapping : mappings_) {
    if (std::ranges::count(left_out, mapping.on) == 0 && !mapping.dmx.look) send(mapping, beat, outlet);
  }
  // The beat is last, since a tool that is learning an input keeps the last that it hears.
  test_beat(beat, outlet);
  send_each(On::beat, beat, outlet);
}

bool MappedDriver::needs_resync(DaemonTime time, Quarters bar, const LiveValues& live) {
  return live.is_listening() ? tool_.follow(time, bar, live.bar_confidence, pulls_tool_)
                             : tool_.resync(time, bar);
}

void MappedDriver::follow_tempo(DueEvent due, const Outlet& outlet) {
  if (!is_ticking(due.event.state)) return;
  if (outlet.live.is_listening()) due.event.bpm = tool_.pulled(due.event.bpm);
  if (!tool_.set_bpm(due.time, due.event.bpm) && due.time < repeat_tempo_at_) return;
  repeat_tempo_at_ = due.time + state_repeat;
  send_each(On::bpm, due, outlet);
}

void MappedDriver::send_each(On on, const DueEvent& due, const Outlet& outlet) {
  for (const Mapping& mapping : mappings_) {
    if (mapping.on == on) send(mapping, due, outlet);
  }
}

void MappedDriver::send(const Mapping& mapping, const DueEvent& due, const Outlet& outlet,
                        std::uint64_t hold) {
  fire(
      {mapping, static_cast<std::size_t>(&mapping - mappings_.data()), values_at(due, mapping, outlet), hold},
      outlet);
}

}  // namespace tactus
