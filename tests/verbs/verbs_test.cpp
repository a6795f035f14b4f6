#include "lib/verbs/verbs.hpp"

#include <regex>

#include "lib/files/files.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;

TEST_CASE("words become a value once, whether a number comes as one or as text") {
  CHECK(std::get<verb::Seek>(parse_order({"seek", {"7.5"}}).value).target == at_seconds(7.5));
  CHECK(std::get<verb::LoopRange>(parse_order({"loop", {1, 2.5}}).value).range ==
        Loop{at_seconds(1), at_seconds(2.5)});
  CHECK(!std::get<verb::LoopSong>(parse_order({"loop", {"off"}}).value).on);
  CHECK(std::get<verb::SetBpmRange>(parse_order({"range", {"90-180"}}).value).highest == Bpm{180});
  CHECK(std::get<verb::Load>(parse_order({"load", {"a.ogg", "meter=3/4"}}).value).request.meter ==
        Meter{3, 4});
  CHECK(parse_order({"cue", {"dim", 2, 0.5}, At::bar}).words == "cue dim 2 0.5");
}

TEST_CASE("words that a verb cannot use are refused with the cause") {
  const auto [command, cause] = GENERATE(table<Command, std::string>({
      {{"dance"}, "there is no command 'dance'"},
      {{"seek", {1, 30}}, "seek takes only count-in=BARS, not '30'"},
      {{"speed", {1, 30}}, "'30' is one argument too many for speed FACTOR"},
      {{"seek", {"-1e9"}}, "from -3600 to 10000000, not '-1e9'"},
      {{"fade", {"up", 2}}, "in, out or a gain from 0 to 2, not 'up'"},
      {{"fade", {0, "2min"}}, "like 2.5, 8beats or 2bars, not '2min'"},
      {{"load", {"a.ogg", "timecode=01:60:00:00"}}, "is not a timecode"},
      {{"load", {"a.ogg", "then=stop"}}, "wait, continue or crossfade"},
      {{"stop", {"now"}}, "one argument too many"},
      {{"tap", {}, At::beat}, "tap cannot wait for a beat"},
      {{"downbeat", {2.5}}, "whole number"},
      {{"mute"}, "mute needs an output's name"},
      {{"range", {"120-90"}}, "the highest BPM from 120"},
      {{"load", {"a.ogg", "fast"}}, "options like bpm=128"},
      {{"source", {"tape"}}, "ltc, mtc or midi, not 'tape'"},
      {{"cancel", {"dance"}}, "no command 'dance' to cancel"},
  }));
  CHECK_THROWS_WITH(parse_order(command), mentions(cause));
}

TEST_CASE("the manual has the table of verbs as it is") {
  std::string table = "| Verb | Does | `--at` |\n|---|---|---|\n";
  for (const Verb& verb : verbs()) {
    table += "| `" + std::regex_replace(verb.usage(), std::regex("\\|"), "\\|") + "` | " +
             std::string(verb.help) + (verb.is(Verb::waits) ? " | yes |\n" : " | |\n");
  }
  INFO("Put this in docs/commands.md:\n" << table);
  CHECK(read_file(TACTUS_MANUAL, 1).find(table + "\n") != std::string::npos);
}
