// Whatever the music does, two hands can play its notes. The limits here are those of the manual.
#include "tests/analysis/notes/band.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

struct Reach {
  std::string_view level;
  double gap_ms, hand_ms, lane_ms;
  int at_once;
};

/// A drum roll, one key hammered, a fast run, accents and held notes that overlap, at 190 BPM.
NoteBand frantic_song() {
  NoteBand band(TempoMap(Bpm{190}));
  for (int sixteenth = 0; sixteenth < 256; ++sixteenth) {
    const double beat = sixteenth / 4.0;
    const int part = sixteenth / 32 % 4;
    band.play(part == 0 ? Part::snare : Part::pluck, beat, part == 1 ? 72 : 50 + sixteenth * 7 % 30, 0.22);
    if (sixteenth % 8 == 0) band.play(Part::kick, beat);
    if (part != 2 && sixteenth % 10 == 0) band.play(Part::organ, beat, 90 + sixteenth % 7, 4);
  }
  return band;
}

/// Plays the notes through, and gives how many are second in a chord.
int check_playable(const std::vector<Note>& notes, const Reach& reach, int lanes) {
  std::array<double, 2> hand_free{-1e9, -1e9};
  std::vector<double> lane_free(lanes, -1e9);
  double last = -1e9;
  int chords = 0;
  for (const Note& note : notes) {
    const double time = to_milliseconds(note.time.time_since_epoch());
    INFO(reach.level << " in " << lanes << " lanes at " << time << " ms");
    REQUIRE((note.lane >= 0 && note.lane < lanes));
    const std::size_t hand = note.lane < lanes / 2 ? 0 : 1;
    REQUIRE(time - hand_free[hand] >= reach.hand_ms - 1e-3);
    REQUIRE(time - lane_free[note.lane] >= reach.lane_ms - 1e-3);
    REQUIRE((time == last || time - last >= reach.gap_ms - 1e-3));
    REQUIRE((hand_free[1 - hand] >= time ? 2 : 1) <= reach.at_once);
    chords += time == last ? 1 : 0;
    last = time;
    hand_free[hand] = lane_free[note.lane] = to_milliseconds(note.end.value_or(note.time).time_since_epoch());
  }
  return chords;
}

}  // namespace

TEST_CASE("two hands can play every level in any number of lanes") {
  int chords = 0;
  std::ptrdiff_t holds = 0;
  for (const NoteBand& band : {varied_song(), frantic_song()}) {
    const charting::Hearing hearing = band.hear();
    for (const Reach& reach :
         {Reach{"easy", 280, 280, 400, 1}, {"normal", 150, 150, 230, 2}, {"hard", 75, 110, 160, 2}}) {
      for (int lanes = 1; lanes <= charting::most_lanes; ++lanes) {
        const auto notes =
            charting::make_notes(hearing, band.tempo, charting::level_named(reach.level), lanes);
        CHECK(notes.size() > 12);
        chords += check_playable(notes, reach, lanes);
        holds += std::ranges::count(notes, NoteKind::hold, &Note::kind);
      }
    }
  }
  CHECK(chords > 50);
  CHECK(holds > 50);
}
