#include "daemon/outputs/midi_clock.hpp"

#include <utility>

#include "daemon/timecode/midi_bytes.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

constexpr std::int64_t last_sixteenth = 0x3fff;

}  // namespace

void MidiClock::event(const DueEvent& due, const Outlet& outlet) {
  const Event& event = due.event;
  if (event.type == EventType::jump ||
      (event.type == EventType::state && is_ticking(event.state) != next_.has_value())) {
    stop(outlet);
    const Timeline& timeline = timeline_of(outlet.history, due);
    const int song = timeline.track.number;
    if (settings_.song_select && song >= 1 && song <= 128 && std::exchange(selected_, song) != song)
      outlet.send({midi::song_select, static_cast<std::uint8_t>(song - 1)});
    if (is_ticking(event.state)) locate(timeline, event.position, outlet);
  }
  if (event.type == EventType::end) stop(outlet);
}

DaemonTime MidiClock::run_until(DaemonTime time, const Outlet& outlet) {
  const DaemonTime next = next_ ? run_with_music(time, outlet) : DaemonTime::max();
  if (running_ || !settings_.idle_clock) return next;
  const Timeline* after = find_after(outlet.history, timeline_at(outlet.history, time).epoch);
  return std::min(
      next, run_idle(time, after && is_ticking(after->state) ? std::min(next, after->since) : next, outlet));
}

DaemonTime MidiClock::run_with_music(DaemonTime time, const Outlet& outlet) {
  const Timeline& timeline = timeline_at(outlet.history, time);
  const Position position = timeline.position_at(time);
  const auto position_of = [&](std::int64_t clock) {
    return timeline.tempo->position_at(Quarters{static_cast<double>(clock) / midi::clocks_per_quarter});
  };
  // After a stall or a warp, a burst of clocks would be a burst of notes: say where the song is instead.
  if (position_of(*next_ + midi::clocks_per_quarter / 2) <= position) {
    stop(outlet);
    locate(timeline, position, outlet);
  }
  for (int count = 0;
       count < midi::clocks_per_quarter && position_of(*next_) <= position && position != timeline.end;
       ++count) {
    if (!std::exchange(running_, true)) outlet.send({from_top_ ? midi::start : midi::resume});
    outlet.send({midi::clock});
    last_clock_ = time;
    ++*next_;
  }
  return time_of_reaching(outlet.history, time, position_of(*next_));
}

DaemonTime MidiClock::run_idle(DaemonTime time, DaemonTime starts, const Outlet& outlet) {
  const Timeline& timeline = timeline_at(outlet.history, time);
  const double bpm = std::clamp(timeline.bpm_at(timeline.position_at(time)).value, 1.0, 1000.0);
  const Duration period = from_seconds(60 / bpm / midi::clocks_per_quarter);
  if (time >= last_clock_ + period) {
    // One just before the first that counts would read as a leap in the tempo.
    if (starts > time + period / 2) outlet.send({midi::clock});
    last_clock_ = time - last_clock_ < 2 * period ? last_clock_ + period : time;
  }
  return last_clock_ + period;
}

void MidiClock::stop(const Outlet& outlet) {
  if (std::exchange(running_, false)) outlet.send({midi::stop});
  next_.reset();
}

void MidiClock::test(const Outlet& outlet) const {
  // While it runs, its clock is the test, and one more would put the receiver ahead.
  if (running_) return;
  for (const std::uint8_t byte : {midi::start, midi::clock, midi::stop}) outlet.send({byte});
  if (next_) send_position(outlet);
}

/// A receiver can start only on a sixteenth.
void MidiClock::locate(const Timeline& timeline, Position position, const Outlet& outlet) {
  const TempoMap& map = *timeline.tempo;
  const auto sixteenth_from = [&](Position place) {
    return std::max<std::int64_t>(0, -grid::floor_count(1e-6 - map.quarters_at(place).value * 4));
  };
  std::int64_t sixteenth = sixteenth_from(position);
  from_top_ = sixteenth == 0;
  if (sixteenth > last_sixteenth) {
    sixteenth = sixteenth_from(line_at_or_after(map, At::bar, position).value_or(position));
    // Where there is no song, only the bar matters.
    from_top_ = !timeline.chart;
    outlet.warn(
        std::string(
            "the song position is past the 4,096 quarter notes that MIDI can tell, so the receiver ") +
        (from_top_ ? "starts anew" : "goes on from where it was") + " on the next bar line");
  }
  next_ = sixteenth * midi::clocks_per_sixteenth;
  send_position(outlet);
}

void MidiClock::send_position(const Outlet& outlet) const {
  const std::int64_t sixteenths = *next_ / midi::clocks_per_sixteenth;
  if (sixteenths == 0 || sixteenths > last_sixteenth) return;
  outlet.send({midi::song_position, static_cast<std::uint8_t>(sixteenths & 0x7f),
               static_cast<std::uint8_t>(sixteenths >> 7)});
}

}  // namespace tactus
