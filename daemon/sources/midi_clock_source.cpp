// The set list's chart, at the beat that another machine's MIDI clock has counted to.
#include "daemon/sources/chasing_source.hpp"
#include "daemon/sources/makers.hpp"
#include "daemon/timecode/clock_reader.hpp"

namespace tactus {
namespace {

class MidiClockSource final : public ChasingSource {
 public:
  /// Senders tick on while they are stopped, so cues wait for a start.
  explicit MidiClockSource(const SourceStart& start)
      : ChasingSource(start, "MIDI clock", start.settings.coast),
        clock_(!start.song.chart || start.song.chart->cues.empty()) {}

  void read_midi(proto::ByteView message, StreamTime time, const Horizon& horizon) override {
    if (message.size() == 2 && message[0] == midi::song_select && message[1] < songs().size())
      choose_song(message[1], horizon);
    const auto reading = clock_.read(message, time);
    if (clock_.lacks_start()) warn("MIDI clock is coming, but no start or continue: the cues wait for one");
    if (!reading) return;
    const Position position = newest().tempo->position_at(reading->place);
    // After a pause, a sender goes on from the next sixteenth or the last. That is no jump.
    const bool is_elsewhere = std::abs(reading->place.value - reached_.value) > 0.3;
    if (message[0] == midi::start || (message[0] == midi::song_position && is_elsewhere))
      jump_to(position, horizon);
    if (message[0] != midi::song_position || is_elsewhere)
      report({position, reading->runs ? std::nullopt : std::optional{0.0}}, time, horizon);
    reached_ = reading->place;
  }

  SourceNeeds needs() const override { return {.midi = true, .charts = true}; }
  SourceStatus status() const override { return {SourceKind::midi}; }

 private:
  ClockReader clock_;
  Quarters reached_;
};

}  // namespace

std::unique_ptr<Source> make_midi_clock_source(const SourceStart& start) {
  return std::make_unique<MidiClockSource>(start);
}

}  // namespace tactus
