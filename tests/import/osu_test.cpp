#include "tests/import/samples.hpp"

using namespace tactus;

namespace {

Chart osu(int version, const std::string& points, const std::string& objects) {
  return parsed(".osu", "osu file format v" + std::to_string(version) +
                            "\n[Difficulty]\nSliderMultiplier:1\n[TimingPoints]\n" + points +
                            "\n[HitObjects]\n" + objects);
}

}  // namespace

TEST_CASE("an osu!mania map") {
  const Chart chart = load_chart(sample("song.osu"), {.difficulty = "4k hard"});
  CHECK(notes_of(chart) == "0@0.25 1@0.75-1.25 2@1.5-2 3@3.25");
  CHECK(chart.overall_difficulty == 8.5);
  CHECK(chart.audio == "audio/song.ogg");
  CHECK(chart.tempo.position_at(BarPosition{2, {}}) == at_seconds(3.25));
  CHECK(chart.tempo.position_at(BarPosition{3, {}}) == at_seconds(4.45));
  CHECK_THROWS_WITH(load_chart(sample("song.osu"), {.difficulty = "Easy"}), mentions("it has '4K Hard'"));
}

TEST_CASE("osu! sliders, spinners and old versions") {
  CHECK(notes_of(osu(14, "0,500\n1000,-5000,4,1,0,100,0,0", "500,0,1000,2,0,L|100:0,1,100")) == "0@1-6");
  CHECK(notes_of(osu(14, "0,-50,4,1,0,100,0,0\n0,500", "0,0,0,2,0,L|100:0,1,100")) == "0@0-0.25");
  CHECK(notes_of(osu(14, "0,500\n0,NaN,4,1,0,100,0,0", "0,0,0,2,0,L|30:40,2")) == "0@0-0.5");
  CHECK(notes_of(osu(4, "0,500", "0,0,1000,12,0,2000")) == "0@1.024-2.024");
  CHECK_THROWS_WITH(osu(14, "0,500", "0,0,soon,1,0"), mentions("line 7: the time must be a number"));
}

TEST_CASE("a red line just after a beat adds no beat") {
  const TempoMap map = osu(14, "0,500\n2001,250", "").tempo;
  CHECK(map.position_at(Beats{4}) == at_seconds(2.001));
  CHECK(map.place_of(4).beat_in_bar == 0);
}
