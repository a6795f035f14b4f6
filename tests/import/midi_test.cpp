#include "tests/import/samples.hpp"

using namespace tactus;
using namespace std::string_literals;

namespace {

std::string midi(const std::string& division, const std::string& events) {
  return "MThd\0\0\0\6\0\0\0\1"s + division + "MTrk\0\0\0"s + static_cast<char>(events.size()) + events;
}

}  // namespace

TEST_CASE("a MIDI file has a tempo map, notes that pair in order, and markers as cues") {
  const Chart chart = load_chart(sample("song.mid"));
  CHECK(chart.title == "Show");
  CHECK(notes_of(chart) == "60@0-0.5 60@0.25-1.25");
  CHECK(cues_of(chart) == "drop@0.5");
  CHECK(chart.tempo.place_of(0).meter == Meter{3, 4});
}

TEST_CASE("MIDI running status, frame time and metre changes inside a bar") {
  CHECK(notes_of(parsed(".mid", midi("\0\x60"s, "\0\x90\x01\x40\0\xff\x01\0\x60\x01\0\0\x02\x40"s))) ==
        "1@0-0.5 2@0.5");
  CHECK(notes_of(parsed(".mid", midi("\xe7\x04", "\x32\x90\x01\x40"))) == "1@0.5");
  const TempoMap map = parsed(".mid", midi("\0\x01"s, "\x06\xff\x58\x04\x06\x03\x18\x08")).tempo;
  CHECK(map.position_at(BarPosition{2, {}}) == at_seconds(3));
  CHECK(map.position_at(BarPosition{3, {}}) == at_seconds(4.5));
}

TEST_CASE("a MIDI file that is cut short or of type 2 is refused") {
  std::string bytes = sample_text("song.mid");
  CHECK_THROWS_WITH(parsed(".mid", bytes.substr(0, bytes.size() - 6)),
                    mentions("track 2") && mentions("cut short"));
  bytes[9] = 2;
  CHECK_THROWS_WITH(parsed(".mid", bytes), mentions("type 2"));
  CHECK_THROWS_WITH(parsed(".mid", "hello"), mentions("not a standard MIDI file"));
}
