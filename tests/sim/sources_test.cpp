// Changing the source and the song while outputs follow, in virtual time.
#include "tests/sim/outputs.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

TEST_CASE("following Link, indices only rise through a forced phase, and the beat coasts when the peers go") {
  World world(1, {.sources = {SourceKind::link}}, {});
  double shift = -37.3;
  const auto follow_for = [&](Duration time, std::size_t peers) {
    for (const TrueTime end = world.now() + time; world.now() < end; world.run_for(20ms)) {
      world.engine().read_link({world.daemon_time(), peers, {150}, {to_seconds(world.now()) * 2.5 + shift}});
      world.turn();
    }
  };
  follow_for(1s, 0);
  follow_for(4s, 1);
  const auto bar =
      std::ranges::find(world.truth(), EventType::bar, [](const Seen& seen) { return seen.event.type; });
  REQUIRE(bar != world.truth().end());
  CHECK(std::remainder(to_seconds(bar->due) * 2.5 + shift, 4) == Approx(0).margin(1e-3));
  shift -= 1.6;
  follow_for(4s, 1);
  follow_for(2s, 0);
  std::vector<std::int64_t> beats;
  for (const Seen& seen : world.truth()) {
    if (seen.event.type == EventType::beat) beats.push_back(seen.event.index);
  }
  CHECK(beats.size() == Approx(25).margin(1));
  CHECK(std::ranges::adjacent_find(beats, std::greater_equal{}) == beats.end());
  CHECK(world.truth().back().event.state == State::coasting);
}

TEST_CASE("the metronome takes over a song's tempo on a bar line, and each source can follow any other") {
  World world(1, configured(to("osc") + "signals = 'beat'"), test_song(60s));
  world.run_for(7s);
  take(world);
  world.command({"source", {"metronome"}});
  world.run_for(3s);
  const std::vector<Sent> beats = take(world);
  CHECK(osc_text(beats.back()) == "/tactus/beat 4 1 0 127.000");
  for (std::size_t i = 1; i < beats.size(); ++i)
    CHECK(to_seconds(beats[i].time - beats[i - 1].time) == Approx(60.0 / 127).margin(1e-4));

  for (const std::string_view from : source_names) {
    for (const std::string_view next : source_names) {
      for (const std::string_view name : {from, next}) {
        world.command({"cue", {"waiting"}, At::bar});
        world.command({"source", {std::string(name)}});
        world.run_for(3s);
        CHECK(source_names[static_cast<std::size_t>(world.engine().source().status().kind)] == name);
        CHECK(is_ticking(world.truth().back().event.state) == (name == "song" || name == "metronome"));
      }
    }
  }
}

TEST_CASE(
    "a song that is loaded over the metronome starts on the line that was asked for, and loops if set to") {
  World world(1, configured("transport.loop = true\n" + to("osc") + "signals = 'bar'"), song());
  world.command({"source", {"metronome"}});
  world.run_for(2500ms);
  world.disk.save("next", {.length = 2s});
  world.command({"load", {"next"}, At::bar});
  world.run_for(4s);
  const std::vector<Sent> bars = take(world);
  REQUIRE(bars.size() == 4);
  CHECK(osc_text(bars[3]) == "/tactus/bar 0");
  CHECK(to_seconds(bars[3].time - bars[0].time) == Approx(6).margin(1e-3));
}

TEST_CASE("a stop or a pause acts within a buffer, whatever has been decided for later") {
  World world(1, configured(to("osc") + "latency_ms = 1000\n"), test_song(60s));
  world.disk.save("next", {.length = 60s});
  const std::vector<Command> before = GENERATE(
      std::vector<Command>{{"source", {"metronome"}}}, std::vector<Command>{{"seek", {30}}, {"speed", {2}}},
      std::vector<Command>{{"source", {"metronome"}}, {"load", {"next"}, At::bar}},
      std::vector<Command>{{"pause", {}, At::beat}});
  const std::string verb = GENERATE("stop", "pause");
  CAPTURE(before.back().verb, verb);
  world.run_for(2100ms);
  for (const Command& command : before) {
    world.command(command);
    world.run_for(before.size() == 1 ? 450ms : 20ms);
  }
  const TrueTime given = world.now();
  world.command({verb});
  world.run_for(10s);
  const Seen& last = world.truth().back();
  CHECK(to_string(last.event.state) == (verb == "stop" ? "stopped" : "paused"));
  CHECK(world.engine().schedule().newest().since - (world.daemon_time() - 10s) < 75ms);
  CHECK(world.sounds_until - given < 75ms);
  if (before.front().verb == "seek" && verb == "pause") CHECK(last.event.position == at_seconds(30));
}

TEST_CASE("a change in the last bar sends no end, unless the music stops there") {
  World world(1, {}, song(4s));
  world.disk.save("next", {.length = 60s});
  const Command command = GENERATE(Command{"seek", {0}, At::bar}, Command{"load", {"next"}, At::bar},
                                   Command{"source", {"metronome"}}, Command{"stop", {}, At::bar});
  CAPTURE(command.verb);
  const Game& game = world.join({});
  world.run_for(3s);
  world.command(command);
  world.run_for(3s);
  for (const auto* events : {&world.truth(), &game.seen}) {
    CHECK(std::ranges::count(*events, EventType::end, [](const Seen& seen) { return seen.event.type; }) ==
          (command.verb == "stop" ? 1 : 0));
    CHECK(is_ticking(events->back().event.state) == (command.verb != "stop"));
  }
}

TEST_CASE("a listener that starts paused says nothing more until play") {
  World world(1, {.sources = {SourceKind::listen, {.paused = true}}}, {});
  const auto states = [&] {
    std::string text;
    for (const Seen& seen : world.truth()) {
      if (seen.event.type == EventType::state) text += std::string(to_string(seen.event.state)) + " ";
    }
    return text;
  };
  for (int tap = 0; tap < 6; ++tap, world.run_for(500ms)) world.command({"tap"});
  CHECK(states() == "paused ");
  CHECK(std::ranges::none_of(world.truth(), is_tick_or_cue));
  world.command({"play"});
  for (int tap = 0; tap < 4; ++tap, world.run_for(500ms)) world.command({"tap"});
  CHECK(std::ranges::any_of(world.truth(), is_tick_or_cue));
  world.command({"stop"});
  world.run_for(1s);
  CHECK(states().ends_with(" stopped "));
}
