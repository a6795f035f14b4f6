#include "tests/import/samples.hpp"

using namespace tactus;

namespace {

/// A tap on each of eight beats.
std::string steps(const std::string& timing) {
  return notes_of(parsed(".sm", timing + "\n#NOTES:dance-single::Hard:1::\n1\n1\n1\n1\n,\n1\n1\n1\n1\n;"));
}

/// At a beat a second. The first row is on line 2.
Chart rows(const std::string& text) {
  return parsed(".ssc", "#BPMS:0=60;#NOTEDATA:;#NOTES:\n" + text + "\n;");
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

TEST_CASE("a step in braces fills one column, and an attack or a keysound none") {
  const Chart braces = rows("{1|h|0|0}0001\n0{2|h|0|0}000\n0{3|h|0|0}001\n00{1|v|1|0}10");
  CHECK(notes_of(braces) == "0@0 4@0 1@1-2 4@2 3@3");
  CHECK(braces.lanes == 5);
  CHECK(braces.warnings.empty());
  for (const auto& [text, notes] : std::vector<std::pair<std::string, std::string>>{
           {"{2|n|1|0}{M|n|0|0}{M|n|1|0}\n{3|n|1|0}0{L|s|0|0}", "1@0* 2@2"},
           {"0{100}1\n{210}0{M00}\n{310}00\n000", "1@0 2@0 0@1-2 2@1*"},
           {"A{tipsy,50% drunk:15.2}01\n1{a:1}[12]KF\n,\n010", "2@0 0@2 1@4"},
           {"100\n,,\n010\n,\n,\n001", "0@0 1@4 2@12"},
       }) {
    CAPTURE(text);
    CHECK(notes_of(rows(text)) == notes);
    CHECK(rows(text).lanes == 3);
    CHECK(rows(text).warnings.empty());
  }
  CHECK(notes_of(parsed(".sm", "#BPMS:0=60;#NOTES:a::b:1::\nA{dizzy:2}1\n10\n;")) == "1@0 0@2");
}

TEST_CASE("steps that are lost or may be misplaced get one warning for each kind") {
  const auto [text, notes, warning] = GENERATE(table<std::string, std::string, std::string>({
      {"20\n20\n30\n04", "0@1-2", "line 2: a hold with no end is left out (2 in all)"},
      {"10\n03", "0@0", "line 3: the end of a hold has no head"},
      {"10\nX0\nZ1\n00", "0@0 1@2",
       "line 3: a step of a kind that StepMania does not have is left out (2 in all)"},
      {"001\n10\n01\n1", "2@0 0@1 1@2 0@3",
       "line 2: a row is not as wide as the others, so its steps may be in the wrong lanes (2 in all)"},
      {"00[1\n10", "0@2", "line 2: a bracket is never closed"},
      {"{108}0", "0@0", "line 2: a step in braces has a mark that is not read"},
      {"10\n;\n01", "0@0", "line 4: a ';' ends the steps"},
      {"10\n:01", "0@0", "line 3: a colon ends the steps"},
      {"10\n;#NOTES:\n01", "1@0", "line 3: a second #NOTES"},
      {"10\n;#BPMS:0=60,1=0", "0@0", "line 3: a BPM of zero is skipped"},
      {"10\n;#DELAYS:0=-1", "0@0", "line 3: a negative delay is skipped"},
      {"10\n;#TIMESIGNATURES:0=3", "0@0", "line 3: a time signature"},
      {"10\n;#SCROLLS:0=fast", "0@0", "line 3: a change of scroll or speed"},
  }));
  const Chart chart = rows(text);
  CHECK(notes_of(chart) == notes);
  CHECK_THAT(only_warning(chart), mentions(warning));
}

TEST_CASE("a simfile that is cut short says so, for the chart that it cuts") {
  const std::string text = "#BPMS:0=60;#NOTES:a::Easy:1::\n10\n;\n#NOTES:a::Hard:1::\n10\n01";
  CHECK(parsed(".sm", text).warnings.empty());
  CHECK_THAT(only_warning(parsed(".sm", text, {"Hard"})), mentions("line 6: ") && mentions("cut short"));
  CHECK_THAT(only_warning(parsed(".sm", "#BPMS:0=60;#NOT")), mentions("no #NOTES"));
}

TEST_CASE("holds in fakes and warps are left out with no warning") {
  const Chart chart = rows("20\n30\n02\n00\n;#FAKES:0=1;#WARPS:2=1");
  CHECK(chart.notes.empty());
  CHECK(chart.warnings.empty());
}

TEST_CASE("StepMania's scrolls and speeds, from the song or the chart") {
  const std::string song =
      "#OFFSET:-1;#BPMS:0=120;#SCROLLS:0=1,2=0.5,4=0.5,6=-2;#SPEEDS:0=1=0=0,2=2=4=0,8=0.5=3=1;";
  const Chart shared = parsed(".ssc", song + "#NOTEDATA:;#NOTES:1;");
  CHECK(scrolling_of(shared) == "0.5@2 -2@4 x2@2+2 x0.5@5+3");
  // A ramp starts before a delay on its beat, and goes on through a stop.
  const Chart own =
      parsed(".ssc", song + "#NOTEDATA:;#BPMS:0=60;#DELAYS:1=2;#STOPS:2=1;#SPEEDS:1=3=2=0;#NOTES:1;");
  CHECK(scrolling_of(own) == "x3@2+5");
  CHECK(scrolling_of(rows("1;#WARPS:1=2;#SCROLLS:1=5,2=0,3=2")) == "2@1");
}

TEST_CASE("a simfile has its style, level, pictures and preview") {
  const std::string song = "#BANNER:art\\bn.png;#BACKGROUND:bg.jpg;#BPMS:0=60;";
  const Chart chart = parsed(".sm", song + "#SAMPLESTART:42.5;#NOTES:dance-double::Hard: 12 ::1;");
  CHECK(chart.style == "dance-double");
  CHECK(chart.level == "12");
  CHECK(chart.banner == "art/bn.png");
  CHECK(chart.background == "bg.jpg");
  CHECK(chart.preview == at_seconds(42.5));
  CHECK(parsed(".sm", song + "#SAMPLESTART:1:02.5;").preview == at_seconds(62.5));
  CHECK_FALSE(parsed(".sm", song + "#SAMPLESTART:" + GENERATE("-1;", "soon;", ";")).preview);
}

TEST_CASE("a file's name loses its quotes, and the spaces inside them") {
  const Chart chart = parsed(".sm", R"(#MUSIC: " a b.ogg ";#KEYSOUNDS:""c.wav"";#BPMS:0=60;)");
  CHECK(chart.audio == "a b.ogg");
  CHECK(chart.samples == std::vector<std::string>{"c.wav"});
}

TEST_CASE("a simfile's keysounds are its song if it has no music") {
  const std::string text = "#KEYSOUNDS:a.wav,b.wav;#BPMS:0=60;#NOTES:a::b:1::\n1[1]K[0]\n1[7]0\n;";
  const Chart chart = parsed(".sm", text);
  CHECK(chart.samples == std::vector<std::string>{"a.wav", "b.wav"});
  CHECK(chart.notes.at(0).sample == 1);
  CHECK_FALSE(chart.notes.at(1).sample);
  CHECK(chart.keysounds == std::vector<Keysound>{{{}, 1}, {{}, 0}});
  CHECK(parsed(".sm", "#MUSIC:a.ogg;" + text).keysounds.empty());
}
