#pragma once

#include "lib/timeline/event_cursor.hpp"
#include "lib/transport/transport.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/transcript.hpp"

namespace tactus::test {

using namespace std::chrono_literals;

/// Twelve seconds at 60 BPM, so that beats and seconds agree.
inline Song song(Chart chart = {.tempo = TempoMap(Bpm{60})}, Duration length = 12s) {
  return Song::of(std::make_shared<const Chart>(std::move(chart)), length);
}
inline Chart charted(TempoMap map) {
  return {.tempo = std::move(map), .has_tempo = true, .notes = {{at_seconds(1)}}};
}
inline Song metronome() { return Song::metronome({60}, {}); }

/// A transport with a daemon's lead, and a cursor that listens to it. Its song starts at time 0.
class Deck {
 public:
  explicit Deck(Song first = song(), const TransportSettings& settings = {})
      : transport(schedule, settings, std::move(first), horizon) {
    cursor_.start(schedule.history(), DaemonTime{horizon.now.time_since_epoch()});
  }

  /// What is heard from the last call up to `time`.
  std::string until(Duration time) {
    std::string transcript;
    do {
      horizon.now = std::min(horizon.now + 10ms, StreamTime{time});
      transport.advance(horizon);
      while (const auto due = cursor_.next(schedule.history(), schedule.clock().forward(horizon.now))) {
        append(transcript, due->event);
        if (due->event.type == EventType::beat) beats.push_back(*due);
      }
    } while (horizon.now < StreamTime{time});
    return transcript;
  }

  void send(const Command& command) { REQUIRE(transport.obey(command, horizon)); }
  const Timeline& newest() const { return schedule.newest(); }
  Duration last_beat_time() const { return beats.back().time.time_since_epoch(); }

  Horizon horizon{StreamTime{-100ms}, 20ms, 100ms};
  Schedule schedule;
  Transport transport;
  std::vector<DueEvent> beats;

 private:
  EventCursor cursor_;
};

}  // namespace tactus::test
