// What the notes follow: onsets, the grid, pitch, held sounds, energy and repeats.
#include <map>
#include <set>

#include "tests/analysis/notes/band.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

/// A note as twelfths of a beat from its bar line, its lane, and its length in the same unit.
using Shape = std::array<long, 3>;

std::vector<Shape> shapes_in(int bar, const NoteBand& band, const std::vector<Note>& notes) {
  std::vector<Shape> shapes;
  for (const Note& note : notes) {
    const auto step_of = [&](Position time) { return std::lround(12 * band.beat_of(time)) - 48L * bar; };
    const long step = step_of(note.time);
    if (step >= 0 && step < 48)
      shapes.push_back({step, note.lane, step_of(note.end.value_or(note.time)) - step});
  }
  return shapes;
}

std::vector<long> column(const std::vector<Shape>& shapes, std::size_t index) {
  std::vector<long> values(shapes.size());
  std::ranges::transform(shapes, values.begin(), [&](const Shape& shape) { return shape[index]; });
  return values;
}

}  // namespace

TEST_CASE("notes stand on real onsets and on the grid, and a harder level has more") {
  const NoteBand& band = varied_song();
  const charting::Hearing hearing = band.hear();
  std::size_t easier = 50;
  for (const charting::Level& level : charting::levels) {
    INFO(level.name);
    const auto notes = charting::make_notes(hearing, band.tempo, level, 4);
    CHECK(notes.size() > easier * 5 / 4);
    easier = notes.size();
    for (const Note& note : notes) {
      const double steps = 12 * band.beat_of(note.time);
      INFO("beat " << steps / 12);
      CHECK(band.distance_to_start(note.time) < 0.03);
      CHECK(std::abs(steps - std::round(steps)) < 1e-5);
    }
    for (int bar = 0; bar < 40; ++bar) CHECK(shapes_in(bar, band, notes).empty() == (bar == 16 || bar == 17));
    CHECK(notes == band.notes(level.name));
  }
}

TEST_CASE("swing, triplets and sixteenths keep their places") {
  const auto steps = GENERATE(std::vector<long>{0, 6}, std::vector<long>{0, 7}, std::vector<long>{0, 8},
                              std::vector<long>{0, 4, 8}, std::vector<long>{0, 6, 9});
  NoteBand band(TempoMap(Bpm{112}));
  std::vector<long> played;
  for (int beat = 0; beat < 16; ++beat) {
    for (const long step : steps) {
      band.play(Part::pluck, beat + static_cast<double>(step) / 12, 60 + static_cast<int>(step), 0.25);
      if (beat < 4) played.push_back(12L * beat + step);
    }
  }
  const auto notes = band.notes("hard");
  for (const int bar : {0, 3}) CHECK(column(shapes_in(bar, band, notes), 0) == played);
}

TEST_CASE("a tempo that is wrong still gives notes on the sounds") {
  const NoteBand& band = varied_song();
  const auto notes =
      charting::make_notes(band.hear(), TempoMap(Bpm{131}), charting::level_named("normal"), 4);
  CHECK(notes.size() > 120);
  for (const Note& note : notes) CHECK(band.distance_to_start(note.time) < 0.03);
}

TEST_CASE("lanes follow pitch") {
  const int lowest = GENERATE(40, 60, 79);
  NoteBand band;
  const std::vector<std::vector<int>> tunes{{0, 2, 4, 5}, {12, 7, 4, 0}, {4, 0, 7, 2}};
  for (int beat = 0; beat < 12; ++beat) band.play(Part::pluck, beat, lowest + tunes[beat / 4][beat % 4], 0.5);
  for (int half = 0; half < 8; ++half) band.play(Part::pluck, 12 + half / 2.0, lowest + half * 2);
  const auto notes = band.notes("hard");
  CHECK(column(shapes_in(0, band, notes), 1) == std::vector<long>{0, 1, 2, 3});
  CHECK(column(shapes_in(1, band, notes), 1) == std::vector<long>{3, 2, 1, 0});
  CHECK(column(shapes_in(2, band, notes), 1) == std::vector<long>{2, 0, 3, 1});
  CHECK(column(shapes_in(3, band, notes), 1) == std::vector<long>{0, 0, 1, 1, 2, 2, 3, 3});
  CHECK(column(shapes_in(3, band, band.notes("hard", 8)), 1) == std::vector<long>{0, 1, 2, 3, 4, 5, 6, 7});
}

TEST_CASE("lanes follow timbre: the kick is left of the snare, and that of the hats") {
  NoteBand band;
  for (int bar = 0; bar < 4; ++bar) band.drums(bar);
  const auto notes = band.notes("hard");
  std::array<std::set<int>, 3> lanes;
  for (const Note& note : notes) {
    const long half = std::lround(2 * band.beat_of(note.time));
    lanes[half % 2 == 1 ? 2 : half / 2 % 2].insert(note.lane);
    CHECK_FALSE(note.end);
  }
  for (const auto& used : lanes) REQUIRE(used.size() == 1);
  CHECK(*lanes[0].begin() < *lanes[1].begin());
  CHECK(*lanes[1].begin() < *lanes[2].begin());
}

TEST_CASE("holds follow held sounds") {
  const bool with_drums = GENERATE(false, true);
  const std::string level = GENERATE("easy", "hard");
  NoteBand band;
  const std::map<long, double> held{{0, 2}, {8, 3}, {16, 6}};
  for (const auto& [beat, beats] : held) band.play(Part::organ, static_cast<double>(beat), 72, beats);
  for (const int beat : {4, 5, 6, 7, 12, 14}) band.play(Part::pluck, beat, 65 + beat, 1);
  for (int bar = 0; with_drums && bar < 6; ++bar) band.drums(bar);
  std::size_t holds = 0;
  for (const Note& note : band.notes(level)) {
    if (!note.end) continue;
    ++holds;
    const auto sound = held.find(std::lround(band.beat_of(note.time)));
    REQUIRE(sound != held.end());
    CHECK(std::abs(band.beat_of(*note.end) - band.beat_of(note.time) - sound->second) < 0.3);
  }
  CHECK(holds == held.size());
}

TEST_CASE("density follows energy") {
  NoteBand band;
  constexpr std::array volumes{0.1, 1.0, 0.35};
  for (int bar = 0; bar < 12; ++bar) {
    band.volume = volumes[bar / 4];
    band.all(bar, static_cast<unsigned>(bar % 4));
  }
  for (const charting::Level& level : charting::levels) {
    std::array<int, 3> counts{};
    for (const Note& note : band.notes(level.name)) ++counts[std::lround(12 * band.beat_of(note.time)) / 192];
    INFO(level.name);
    CHECK(counts[0] > 0);
    CHECK(counts[0] < counts[2]);
    CHECK(counts[2] < counts[1]);
  }
}

TEST_CASE("a repeated bar gets the same pattern, whatever is around it") {
  const unsigned song = GENERATE(0U, 10U, 20U);
  const std::vector<unsigned> form{0, 1, 0, 2, 2, 1, 3, 0, 0, 3, 1, 2};
  NoteBand band(TempoMap(Bpm{117}));
  for (std::size_t bar = 0; bar < form.size(); ++bar) band.all(static_cast<int>(bar), song + form[bar]);
  const charting::Hearing hearing = band.hear();
  for (const charting::Level& level : charting::levels) {
    const auto notes = charting::make_notes(hearing, band.tempo, level, 5);
    std::map<unsigned, std::vector<Shape>> first;
    std::set<std::vector<Shape>> different;
    for (std::size_t bar = 0; bar < form.size(); ++bar) {
      INFO(level.name << ", song " << song << ", bar " << bar);
      const auto shapes = shapes_in(static_cast<int>(bar), band, notes);
      CHECK(first.try_emplace(form[bar], shapes).first->second == shapes);
      different.insert(shapes);
    }
    CHECK(different.size() >= (level.name == "easy" ? 3 : 4));
  }
}

TEST_CASE("silence has no notes, and bad settings are refused") {
  NoteBand band;
  CHECK(band.notes("hard").empty());
  band.volume = 0;
  band.drums(0);
  CHECK(band.notes("hard").empty());
  CHECK_THROWS_WITH(band.notes("insane"), mentions("easy, normal and hard"));
  CHECK_THROWS_WITH(band.notes("easy", 0), mentions("1 to 10 lanes"));
  CHECK_THROWS_WITH(band.notes("easy", 11), mentions("1 to 10 lanes"));
}
