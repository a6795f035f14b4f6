// Sections, vamps, and the cues that are held while the music is inside them.
#include "tests/sim/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

const std::string button = bare + message("on = 'cue'\naddress = '/{id}'\nargs = [1]\nrelease = [0]");

void play(World& world, std::vector<Cue> cues, const Words& options = {}) {
  world.disk.save("a", titled("a", 40s, std::move(cues)));
  Command load{"load", {"a"}};
  load.arguments.insert(load.arguments.end(), options.begin(), options.end());
  world.command(load);
  world.run_for(500ms);
}

std::string heard_after(World& world, const Command& command, Duration time = 500ms) {
  world.command(command);
  world.run_for(time);
  return joined(osc_texts(world));
}

}  // namespace

TEST_CASE(
    "seek and loop take a section's name, and of several, the one that the song is in or comes to next") {
  World world(1, configured(""), {});
  play(world, {point(0, "Verse"), point(3, "LX 5"), point(8, "Chorus"), point(16, "Verse"),
               range(24, 30, "Chorus"), range(32, 34, "music/section", {1, "Tag"})});
  const auto lands = [&](const Command& command) {
    world.command(command);
    world.run_for(200ms);
    return to_seconds(world.engine().schedule().newest().start);
  };
  CHECK(lands({"seek", {"chorus"}}) == 8);
  CHECK(lands({"seek", {"Verse"}}) == 16);
  CHECK(lands({"seek", {"Chorus"}}) == 24);
  CHECK(lands({"seek", {"Tag"}}) == 32);
  CHECK(lands({"seek", {"Chorus"}}) == 8);
  CHECK(lands({"seek", {"Verse 2"}}) == 16);
  CHECK(lands({"seek", {"LX 5"}}) == 3);
  CHECK(status_of(world)["section"] == "Verse");
  world.command({"loop", {"Verse"}});
  CHECK(world.engine().schedule().newest().loop == Loop{at_seconds(0), at_seconds(8)});
  CHECK_THAT(reply_to(world, {"loop", {"Solo"}}),
             mentions("no section 'Solo'; there are: 'Verse', 'Chorus'"));
}

TEST_CASE("a count-in from a section clicks the bars before it, with none of their cues") {
  World world(1, configured(button), {});
  play(world, {range(5, 9, "strobe"), point(7, "hit"), point(8, "Chorus")});
  world.command({"stop"});
  CHECK(heard_after(world, {"seek", {"Chorus", "count-in=1"}}, 2s).empty());
  world.run_for(300ms);
  CHECK(joined(osc_texts(world)) == "/Chorus 1, /strobe 1, /Chorus 0");
  CHECK(world.clicks.size() == 4);
}

TEST_CASE("a count-in that runs through a vamp never falls into it") {
  const Command command = GENERATE(Command{"speed", {1.01}}, Command{"pause"}, Command{"loop", {"off"}});
  CAPTURE(command.verb);
  World world(1, configured(cue_output), {});
  play(world, {range(6, 7, "Wait"), point(8, "Chorus")}, {"vamp=Wait"});
  CHECK(heard_after(world, {"seek", {"Chorus", "count-in=1"}}, 200ms).empty());
  CHECK(!status_of(world).contains("vamp"));
  world.command(command);
  CHECK(heard_after(world, {"play"}, 3s) == "/Chorus");
}

TEST_CASE("a pause that overtakes a count-in loses no cue") {
  World world(1, configured(cue_output), {});
  play(world, {point(1.99, "last")}, {"start=1.35"});
  world.command({"pause", {}, At::bar});
  while (world.engine().schedule().newest().state != State::paused) world.run_for(1ms);
  world.command({"play", {"count-in=1"}});
  CHECK(heard_after(world, {"pause"}).empty());
  CHECK(heard_after(world, {"play"}) == "/last");
}

TEST_CASE("a seek on the song's last line presses the cue that it lands in") {
  World world(1, configured(button), {});
  play(world, {range(5, 9, "strobe"), point(40, "last")}, {"start=38.5"});
  CHECK(heard_after(world, {"seek", {6}, At::bar}, 2s) == "/last 1, /strobe 1, /last 0");
}

TEST_CASE("a vamp repeats until go, which leaves it at its end") {
  World world(1, configured(cue_output), {});
  world.disk.save(
      "a", titled("a", 20s, {range(2, 4, "Vamp"), point(4, "on"), range(8, 10, "Safety"), point(10, "out")}));
  world.disk.save("b", titled("b", 20s, {point(0, "b")}));
  open_set(world, {listed("a", {"vamp=Safety"}), listed("b")});
  CHECK(heard_after(world, {"go"}, 6500ms) == "/Vamp, /Vamp, /Vamp");
  CHECK(status_of(world)["vamp"] == "repeating");
  CHECK(heard_after(world, {"go"}, 600ms).empty());
  // One more press must not start the next song.
  CHECK_THAT(reply_to(world, {"go"}), mentions("the vamp is ending"));
  world.run_for(7500ms);
  CHECK(joined(osc_texts(world)) == "/on, /Safety, /Safety");
  CHECK(heard_after(world, {"go"}, 2s) == "/out");
  CHECK(heard_after(world, {"seek", {3.0}}, 2s) == "/Vamp");
  CHECK(heard_after(world, {"loop", {"off"}}, 1500ms) == "/on");
  CHECK(heard_after(world, {"go"}) == "/b");
}

TEST_CASE("outside a set list, only a section that is named as one is a vamp") {
  World world(1, configured(""), {});
  play(world, {range(0, 2, "Vamp")});
  CHECK(!world.engine().schedule().newest().loop);
  play(world, {range(0, 2, "Vamp")}, {"vamp=vamp"});
  CHECK(world.engine().schedule().newest().loop);
}

TEST_CASE(
    "a held cue is pressed while the music is inside it, and no seek, pause, mute or stop leaves it on") {
  World world(1, configured(button), {});
  play(world, {range(1, 10, "strobe"), point(4, "hit")});
  world.run_for(1s);
  CHECK(joined(osc_texts(world)) == "/strobe 1");
  CHECK(heard_after(world, {"seek", {20}}) == "/strobe 0");
  CHECK(heard_after(world, {"seek", {5}}) == "/strobe 1");
  CHECK(heard_after(world, {"seek", {5}}).empty());
  CHECK(heard_after(world, {"pause"}) == "/strobe 0");
  CHECK(heard_after(world, {"play"}) == "/strobe 1");
  CHECK(heard_after(world, {"mute", {"osc"}}) == "/strobe 0");
  CHECK(heard_after(world, {"unmute", {"osc"}}) == "/strobe 1");
  CHECK(heard_after(world, {"source", {"listen"}}) == "/strobe 0");
  CHECK(heard_after(world, {"source", {"song"}}, 2s) == "/strobe 1");
  world.disk.save("a", titled("a", 40s, {range(30, 35, "strobe")}));
  CHECK(heard_after(world, {"status"}, 1s) == "/strobe 0");
  CHECK(heard_after(world, {"seek", {31}}) == "/strobe 1");
  world.server().close(world.daemon_time());
  world.turn();
  CHECK(osc_texts(world).at(0) == "/strobe 0");
}

TEST_CASE("a held cue is let go on time, early by the output's latency") {
  World world(1,
              configured(bare + "latency_ms = 200\n" + message("on = 'cue'\naddress = '/a'\nrelease = [0]")),
              {}, 100e-6);
  play(world, {range(1, 3.3, "a")});
  world.run_for(4s);
  const std::vector<Sent> sent = take(world);
  REQUIRE(sent.size() == 2);
  CHECK(to_seconds(sent[1].time - sent[0].time) == Approx(2.3).margin(0.001));
}

TEST_CASE("ranges that overlap on one button hold it until the last is over, and each pass has its press") {
  World world(
      1, configured(bare + message("on = 'cue'\naddress = '/{id}'\nargs = ['{arg1}']\nrelease = [0]")), {});
  play(world,
       {range(1, 6, "dim", {1}), range(2, 3, "dim", {2}), point(4, "dim", {3}), range(5, 7, "dim", {1})});
  world.run_for(6s);
  CHECK(joined(osc_texts(world)) == "/dim 1, /dim 0, /dim 2, /dim 1, /dim 0, /dim 3, /dim 1, /dim 0, /dim 1");
  CHECK(heard_after(world, {"loop", {5, 7}}, 3s) == "/dim 0, /dim 1, /dim 0, /dim 1");
}

TEST_CASE("a message with no release stays a trigger, and the standard message says what is held") {
  World world(
      1, configured(to("osc") + "signals = ['cue', 'held']\n" + message("on = 'cue'\naddress = '/go'")), {});
  play(world, {range(1, 10, "haze")});
  CHECK(heard_after(world, {"seek", {5}}, 2500ms) == "/tactus/held <haze> 0 1, /tactus/held <haze> 0 1");
  CHECK(heard_after(world, {"seek", {0.9}}) ==
        "/tactus/held <haze> 0 0, /tactus/cue <haze> 0, /go 1.000, /tactus/held <haze> 0 1");
}

TEST_CASE("OS2L holds a button too, and releases beats only for QLC+") {
  World world(1, configured(to("os2l@127.0.0.1:5000")), {});
  play(world, {range(1, 3, "a"), point(2, "b")});
  world.run_for(3s);
  Words buttons;
  for (const Sent& sent : take(world)) {
    const auto object = nlohmann::json::parse(sent.bytes);
    if (object["evt"] != "beat")
      buttons.push_back(object.value("name", "other") + " " + object.value("state", ""));
  }
  CHECK(joined(buttons) == "a on, b on, b off, a off");
}
