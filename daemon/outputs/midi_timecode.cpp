#include "daemon/outputs/midi_timecode.hpp"

#include <utility>

#include "daemon/timecode/midi_bytes.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

constexpr std::int64_t pieces = 8;

}  // namespace

void MidiTimecode::event(const DueEvent& due, const Outlet& outlet) {
  const Event& event = due.event;
  if (event.type != EventType::jump && event.type != EventType::state) return;
  const bool runs = event.state != State::stopped && event.state != State::paused;
  if (std::exchange(running_, runs) != runs || event.type == EventType::jump)
    locate(timeline_of(outlet.history, due), event.position, outlet);
}

void MidiTimecode::locate(const Timeline& timeline, Position position, const Outlet& outlet) {
  const double frames = std::max(FrameScale{timeline.track.timecode, rate_}.frames_at(position), 0.0);
  next_ = -grid::floor_count(1e-6 - frames / 2) * pieces;
  repeat_at_ = outlet.time + state_repeat;
  const midi::TimecodeFields fields = midi::fields_of(grid::floor_count(frames + 1e-6), rate_);
  outlet.send({midi::exclusive, midi::real_time, midi::all_devices, 1, 1, fields[3], fields[2], fields[1],
               fields[0], midi::end_of_exclusive});
}

DaemonTime MidiTimecode::run_until(DaemonTime time, const Outlet& outlet) {
  if (!running_) return DaemonTime::max();
  const Timeline& timeline = timeline_at(outlet.history, time);
  const Position position = timeline.position_at(time);
  if (!*running_) {
    if (time >= repeat_at_) locate(timeline, position, outlet);
    return repeat_at_;
  }
  if (position == timeline.end) return DaemonTime::max();
  const FrameScale scale{timeline.track.timecode, rate_};
  const double quarters = scale.frames_at(position) * 4;
  // After a stall, a burst would only mislead.
  if (quarters >= static_cast<double>(next_ + pieces)) locate(timeline, position, outlet);
  for (; static_cast<double>(next_) <= quarters + 1e-6; ++next_) {
    const auto piece = static_cast<int>(next_ % pieces);
    const int half = midi::piece_of(midi::fields_of(next_ / pieces * 2, rate_), piece);
    outlet.send({midi::quarter_frame, static_cast<std::uint8_t>(piece << 4 | half)});
  }
  return time_of_reaching(outlet.history, time, scale.position_at(static_cast<double>(next_) / 4));
}

void MidiTimecode::test(const Outlet& outlet) {
  const Timeline& timeline = timeline_at(outlet.history, outlet.time);
  if (running_ != true) locate(timeline, timeline.position_at(outlet.time), outlet);
}

}  // namespace tactus
