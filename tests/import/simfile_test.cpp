#include "tests/import/samples.hpp"

using namespace tactus;

namespace {

/// A tap on each of eight beats.
std::string steps(const std::string& timing) {
  return notes_of(parsed(".sm", timing + "\n#NOTES:dance-single::Hard:1::\n1\n1\n1\n1\n,\n1\n1\n1\n1\n;"));
}

}  // namespace

TEST_CASE("an .sm file has holds, rolls, lifts and mines, in several charts") {
  const Chart chart = load_chart(sample("song.sm"));
  CHECK(notes_of(chart) == "0@0.25 1@0.75-2.25 2@1.25 0@2.75~3.25 2@3* 3@3.5");
  CHECK(chart.audio == "audio/song.ogg");
  CHECK(chart.difficulty == "dance-single:Easy");
  CHECK(list_difficulties(sample("song.sm")) ==
        std::vector<std::string>{"dance-single:Easy", "dance-double:Hard"});
  CHECK(notes_of(load_chart(sample("song.sm"), {.difficulty = GENERATE("hard", "DANCE-DOUBLE:Hard")})) ==
        "7@0.25");
  CHECK_THROWS_WITH(load_chart(sample("song.sm"), {.difficulty = "Edit"}),
                    mentions("it has dance-single:Easy, dance-double:Hard"));
}

TEST_CASE("an .ssc chart may have timing and music of its own") {
  const Chart shared = load_chart(sample("song.ssc"));
  CHECK(notes_of(shared) == "0@0 1@1 3@1.5");
  CHECK(shared.tempo.place_of(4).meter == Meter{3, 4});
  const Chart split = load_chart(sample("song.ssc"), {.difficulty = "Hard"});
  CHECK(notes_of(split) == "0@1 2@3");
  CHECK(split.audio == "other.ogg");
  CHECK(split.lanes == 5);
}

TEST_CASE("warps, and the negative tempos and stops that become them") {
  CHECK(steps("#BPMS:0=60,2=-60,4=60;") == "0@0 0@1 0@2 0@3");
  CHECK(steps("#BPMS:0=60,2=-60,3=120;") == "0@0 0@1 0@2 0@2.5 0@3");
  CHECK(steps("#BPMS:0=60;#STOPS:2=-3;") == "0@0 0@1 0@2 0@3 0@4");
  CHECK(steps("#BPMS:0=60;#STOPS:2=-3,3=2.5;") == "0@0 0@1 0@2 0@3.5 0@4.5 0@5.5 0@6.5");
  CHECK(steps("#BPMS:0=60;#STOPS:2=0.5;#WARPS:2=4;") == "0@0 0@1 0@2 0@2.5 0@3.5");
  CHECK(steps("#BPMS:0=60;#WARPS:1=2,2=3;#FAKES:6=1;") == "0@0 0@1 0@3");
}

TEST_CASE("places of three decimals mean their row") {
  CHECK(notes_of(parsed(".sm", "#BPMS:0=60;#STOPS:1.333=1;#NOTES:a::b:1::\n1\n1\n1\n;")) ==
        "0@0 0@1.333 0@3.667");
}

TEST_CASE("simfile syntax") {
  const Chart chart = parsed(".sm",
                             "#TITLE:A\\: #1 \\; B;\n#MUSIC:a\\b.ogg\n#BPMS:0=60, // fast, or not;\n;"
                             "#NOTES:a::b:1::\n1[3]0{x}1\n&\n0100\n;#NOTES:a::b:1::\n1\n;");
  CHECK(chart.title == "A: #1 ; B");
  CHECK(chart.audio == "a/b.ogg");
  CHECK(notes_of(chart) == "0@0 1@0 2@0");
  CHECK_THROWS_WITH(steps("#BPMS:0=60,\n4=fast;"), mentions("line 2: ") && mentions("'fast'"));
  CHECK_THROWS_WITH(steps("\n\n#BPMS:0,000=60,000;"), mentions("line 3: ") && mentions("decimal point"));
  CHECK_THROWS_WITH(steps("#BPMS:0=0;"), mentions("above zero"));
  CHECK_THROWS_WITH(steps(""), mentions("no #BPMS"));
}
