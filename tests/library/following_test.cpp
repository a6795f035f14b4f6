// From sound to cues, in virtual time.
#include "tests/library/club.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

using Bars = Club::Bars;

Bars operator+(Bars first, const Bars& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// From that time on, there is one tick on each beat of music that never changed its tempo.
void check_steady(const Club& club, double from, double beat = 0.5) {
  double expected = std::ceil(from / beat) * beat;
  for (const Night::Sent& tick : club.all("/tactus/beat")) {
    if (tick.time < from) continue;
    REQUIRE(tick.time == Approx(expected).margin(0.04));
    expected += beat;
  }
  CHECK(expected > club.night->seconds() - 0.05);
}

}  // namespace

TEST_CASE("a song is found at any speed, with key lock or without, and its cues fall on the music") {
  const auto [pitch, speed] =
      GENERATE(table<double, double>({{1, 1}, {0.9, 0.9}, {1.1, 1.1}, {1, 0.91}, {1, 1.07}}));
  CAPTURE(pitch, speed);
  Club club;
  club.stock("a", bars_from(0, 12));
  club.stock("b", bars_from(100, 12));
  const Night& night = club.open();
  club.play(bars_from(103, 2), pitch, speed);
  CHECK(club.title() == "b");
  CHECK(club.all("/tactus/track").back().message.arguments == std::vector<proto::OscArgument>{2, "b"});
  club.cues();
  club.play(bars_from(105, 3), pitch, speed);
  CHECK(club.cues() == "b5 b6 b7");
  CHECK(club.all("/tactus/cue").back().time == Approx(8.25 / speed).margin(0.004));
  CHECK(night.position() == Approx(16).margin(0.004));
  CHECK(*club.all("/tactus/beat").back().message.get<float>(3) == Approx(120 * speed).margin(0.3));
}

TEST_CASE("other music with the same drums fires nothing, and each handover keeps the beat") {
  Club club;
  club.stock("a", bars_from(0, 12), "4,strobe,20\n");
  club.stock("b", bars_from(100, 6));
  club.open();
  club.play(bars_from(500, 5));
  CHECK(club.cues().empty());
  CHECK(club.night->timeline().state == State::locked);
  club.play(bars_from(3, 3));
  CHECK_THAT(club.cues(), Catch::Matchers::EndsWith("a5"));
  CHECK(*club.all("/tactus/held").back().message.get<std::int32_t>(2) == 1);
  club.play(bars_from(102, 4));
  CHECK(*club.all("/tactus/held").back().message.get<std::int32_t>(2) == 0);
  CHECK_THAT(club.cues(), Catch::Matchers::EndsWith("b4 b5"));
  // That was its end.
  club.play(bars_from(600, 3));
  CHECK(club.cues().empty());
  CHECK(club.night->timeline().state == State::locked);
  CHECK(*club.all("/tactus/track").back().message.get<std::int32_t>(0) == 0);
  check_steady(club, 6.25);
}

TEST_CASE("where a song repeats exactly, it gives the beat and the bar, and its cues wait") {
  Club club;
  const Bars chorus = bars_from(50, 4);
  club.stock("a", bars_from(0, 2) + chorus + bars_from(2, 2) + chorus + bars_from(4, 3) + chorus);
  const Night& night = club.open();
  club.play(chorus);
  CHECK(club.cues().empty());
  CHECK(night.engine.source().status().recognised == Match::Certainty::ambiguous);
  CHECK(*club.all("/tactus/beat").at(club.all("/tactus/beat").size() - 2).message.get<std::int32_t>(2) >= 2);
  club.play(bars_from(4, 3));
  CHECK_THAT(club.cues(), Catch::Matchers::Matches("(a12 )?a13 a14"));
  // Now it is known how the music came here.
  club.play(chorus);
  CHECK(club.cues() == "a15 a16 a17 a18");
  CHECK(night.engine.source().status().held_back_cues > 0);
  check_steady(club, 3.25);
}

TEST_CASE("two edits are told apart where they differ, and two files of one recording are one song") {
  Club club;
  club.stock("long", bars_from(0, 4) + bars_from(20, 4) + bars_from(4, 4));
  club.stock("short", bars_from(0, 8));
  club.folder.write_audio("songs/a copy.flac", tune_of(bars_from(0, 8), 22'050), 22'050);
  const bool is_long = GENERATE(true, false);
  club.open();
  club.play(bars_from(0, 4));
  CHECK(club.cues().empty());
  // The long one has bars 4 and 5 too, but not after these.
  club.play(bars_from(is_long ? 20 : 4, 2));
  CHECK(club.title() == (is_long ? "long" : "short"));
}

TEST_CASE("a hot cue is followed within 3 s, and a loop on each pass, whose way out loses no cue") {
  Club club;
  club.stock("a", bars_from(0, 20), "0,look,40\n");
  const Night& night = club.open();
  club.play(bars_from(0, 3));
  club.play(bars_from(12, 1));
  CHECK(night.is_sure());
  CHECK(night.position() == Approx(26).margin(0.01));
  const Bars loop = GENERATE(Bars{14}, Bars{13, 14});
  club.play(Bars{13, 14} + loop + loop);
  club.cues();
  club.play(loop + loop);
  CHECK(club.cues() == (loop.size() == 1 ? "a14 a14" : "a13 a14 a13 a14"));
  club.play(bars_from(15, 2));
  CHECK(club.cues() == "a15 a16");
  // The look never flickered.
  for (const Night::Sent& held : club.all("/tactus/held")) CHECK(*held.message.get<std::int32_t>(2) == 1);
  check_steady(club, 3.25);
}

TEST_CASE("a loop that is left while the music is drowned is not taken to have gone round") {
  Club club;
  club.stock("a", bars_from(0, 20));
  club.open();
  club.play(bars_from(0, 5) + Bars{3, 4, 3, 4});
  club.cues();
  club.night->feed(std::vector<float>(4UL * Club::rate));
  club.play(bars_from(7, 3));
  CHECK_THAT(club.cues(), Catch::Matchers::Matches("(a7 )?(a8 )?a9"));
}

TEST_CASE("a push on the platter is followed, and repeats no cue") {
  Club club;
  club.stock("a", bars_from(0, 12));
  const Night& night = club.open();
  club.play(bars_from(0, 3));
  club.cues();
  const int slip = GENERATE(-100, 50, 180) * Club::rate / 1000;
  const std::vector<float> song = tune_of(bars_from(0, 6), Club::rate);
  club.night->feed(std::span(song).last(static_cast<std::size_t>(6 * Club::rate - slip)));
  CHECK(club.cues() == "a3 a4 a5");
  CHECK(night.position() == Approx(12).margin(0.004));
}

TEST_CASE("in a blend the louder song leads, and the lead changes once") {
  Club club;
  club.stock("a", bars_from(0, 14));
  club.stock("b", bars_from(100, 14));
  club.open();
  club.play(bars_from(0, 2));
  std::vector<float> blend = tune_of(bars_from(2, 10), Club::rate);
  const std::vector<float> next = tune_of(bars_from(100, 10), Club::rate);
  for (std::size_t i = 0; i < blend.size(); ++i) {
    // The fader wavers on its way across.
    const double way = static_cast<double>(i) / static_cast<double>(blend.size());
    blend[i] = std::lerp(blend[i], next[i],
                         static_cast<float>(std::clamp(way + 0.12 * std::sin(50 * way), 0.0, 1.0)));
  }
  club.night->feed(blend);
  CHECK_THAT(club.cues(), Catch::Matchers::Matches("(a[01] )*a2 a3 a4 a5 (a[6-9] )*(b[3-7] )*b8 b9"));
  check_steady(club, 3.25);
}

TEST_CASE("an operator can reject a song, pause it, and not correct its beat") {
  Club club;
  club.stock("a", bars_from(0, 20));
  Night& night = club.open();
  CHECK_THAT(night.obey({"reject"}).text, mentions("there is none"));
  club.play(bars_from(0, 3));
  CHECK_THAT(night.obey({"double"}).text, mentions("send reject first"));
  club.cues();
  REQUIRE(night.obey({"reject"}).ok);
  club.play(bars_from(3, 3));
  CHECK(club.cues().empty());
  CHECK(night.timeline().state == State::locked);
  REQUIRE(night.obey({"auto"}).ok);
  club.play(bars_from(6, 2));
  CHECK_THAT(club.cues(), Catch::Matchers::EndsWith("a7"));
  REQUIRE(night.obey({"pause"}).ok);
  club.play(bars_from(8, 2));
  CHECK(club.cues().empty());
  REQUIRE(night.obey({"play"}).ok);
  club.play(bars_from(10, 2));
  CHECK(club.cues() == "a10 a11");
}

TEST_CASE("a chart that is saved while its song plays is taken up, and repeats no cue") {
  Club club;
  club.stock("a", bars_from(0, 8));
  club.open();
  club.play(bars_from(0, 3));
  club.cues();
  std::string sheet = sheet_for("a", 8) + "9,new,\n";
  sheet.erase(sheet.find("0.25,a0"), sheet.find("4.25,a2") - sheet.find("0.25,a0"));
  club.folder.write("songs/a.csv", sheet);
  // The watch on the chart, or the library, may see it first.
  if (GENERATE(true, false)) club.night->library.scan();
  club.play(bars_from(3, 3));
  CHECK(club.cues() == "a3 a4 new a5");
}

TEST_CASE("when the input dies, the song's cues end with it") {
  Club club;
  club.stock("a", bars_from(0, 12));
  Night& night = club.open();
  club.play(bars_from(0, 3));
  club.cues();
  night.feed(std::vector<float>(8UL * Club::rate));
  CHECK_THAT(club.cues(), Catch::Matchers::Matches("(a3)?"));
  CHECK(!is_ticking(night.timeline().state));
}
