// Loading, cancelling and saving songs again, through the real set list.
#include "tests/sim/outputs.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

/// A daemon that plays "first", and a client with control.
struct Operator {
  explicit Operator(TransportSettings transport = {})
      : world(1, {.sources = {.transport = transport}, .access = {.key = "secret"}}, {}) {
    save("first");
    save("slow", 10s);
    world.command({"load", {"first"}});
    world.run_for(2s);
  }

  void save(const std::string& name, Duration load_time = 5ms, const std::string& title = "") {
    world.disk.save(name, {{.title = title.empty() ? name : title}, 600s, load_time});
  }
  Ticket send(const Command& command) { return world.send(game, command); }
  Reply reply(Ticket ticket) const { return game.session.reply(ticket).value(); }
  const Timeline& now() { return timeline_at(world.engine().schedule().history(), world.daemon_time()); }
  std::string title_after(Duration time) {
    world.run_for(time);
    return now().chart ? now().chart->title : "";
  }

  World world;
  Game& game = world.join({}, 0, {.key = "secret"});
};

}  // namespace

TEST_CASE_METHOD(Operator, "of many loads in a row only the last plays, though an earlier one takes longer") {
  const std::uint32_t epoch = now().epoch;
  std::vector<Ticket> tickets;
  for (int i = 0; i < 14; ++i) {
    save(std::to_string(i), (14 - i) * 100ms);
    tickets.push_back(send({"load", {std::to_string(i)}}));
  }
  CHECK(title_after(5s) == "13");
  CHECK(now().epoch == epoch + 1);
  CHECK(reply(tickets[0]).text == "a later load took its place");
  CHECK(reply(tickets[13]).ok);
}

TEST_CASE_METHOD(Operator, "a load that a stop or a cancel ended leaves no trace") {
  const Command load = GENERATE(Command{"load", {"slow"}}, Command{"load", {"next"}, At::bar});
  const Command ending = GENERATE(Command{"stop"}, Command{"cancel"}, Command{"cancel", {"load"}});
  save("next");
  world.run_for(300ms);
  const Ticket ticket = send(load);
  world.run_for(200ms);
  CHECK_THAT(world.status(), mentions(load.at == At::bar ? R"("waiting":[{"command":"load next","at":"bar")"
                                                         : R"("loading":{"file":"slow")"));
  send(ending);
  CHECK(title_after(15s) == "first");
  CHECK(reply(ticket).ok == (load.at == At::bar));
  CHECK_THAT(world.status(), mentions(R"("waiting":[],"loading":null)"));

  save("first", 5ms, "first, saved");
  CHECK(title_after(1s) == "first, saved");
  send({"source", {"metronome"}});
  send({"source", {"song"}});
  CHECK(title_after(3s) == "first, saved");
}

TEST_CASE_METHOD(Operator, "a load does not take the source back from a later source, and stands by") {
  const Ticket ticket = send({"load", {"slow"}});
  send({"source", {"metronome"}});
  CHECK(title_after(15s).empty());
  CHECK_THAT(reply(ticket).text, mentions("stands by"));
  send({"source", {"song"}});
  CHECK(title_after(1s) == "slow");
}

TEST_CASE("what a client sends for the song after its load is done to that song") {
  Operator desk({.paused = true});
  desk.send({"load", {"slow"}});
  const Ticket seek = desk.send({"seek", {100}});
  desk.send({"play"});
  SECTION("in order") {
    CHECK(desk.title_after(5s) == "first");
    CHECK(desk.now().state == State::paused);
    CHECK(desk.title_after(6s) == "slow");
    CHECK(desk.now().state == State::playing);
    CHECK(desk.now().start == at_seconds(100));
  }
  SECTION("but a pause after a play leaves it paused") {
    desk.send({"pause"});
    CHECK(desk.title_after(11s) == "slow");
    CHECK(desk.now().state == State::paused);
    CHECK(desk.now().start == at_seconds(100));
  }
  SECTION("and fails with a load that is cancelled") {
    desk.send({"cancel"});
    CHECK(desk.title_after(11s) == "first");
    CHECK_THAT(desk.reply(seek).text, mentions("the load before it was cancelled"));
    CHECK(desk.now().start == at_seconds(0));
  }
}

TEST_CASE_METHOD(Operator, "the music can be paused and resumed while another song loads") {
  send({"load", {"slow"}});
  send({"pause"});
  world.run_for(1s);
  CHECK(now().state == State::paused);
  send({"play"});
  CHECK(title_after(1s) == "first");
  CHECK(now().state == State::playing);
}

TEST_CASE_METHOD(Operator, "a load's progress and warnings reach its sender and the status") {
  world.disk.save(
      "odd", {.length = 60s, .load_time = 2s, .warnings = {"no beat was heard", "3 sounds are missing"}});
  const Ticket ticket = send({"load", {"odd"}});
  world.run_for(1500ms);
  CHECK_THAT(world.status(),
             mentions(R"("loading":{"file":"odd","step":"finding the beat","progress":0.5})"));
  world.run_for(1s);
  CHECK(reply(ticket).ok);
  CHECK(reply(ticket).text == "no beat was heard\n3 sounds are missing");
  CHECK_THAT(world.status(), mentions("no beat was heard") && mentions("3 sounds are missing"));

  world.disk.save("odd", {.fault = "odd:3: a broken line"});
  world.run_for(1s);
  CHECK_THAT(world.status(), mentions("odd:3: a broken line; playing on"));
  CHECK(now().state == State::playing);
}

TEST_CASE_METHOD(Operator, "a chart that is saved again reaches its own song and no other") {
  save("next");
  world.run_for(100ms);
  send({"load", {"next"}, At::bar});
  world.run_for(100ms);
  SECTION("while that song waits for its line") {
    save("next", 5ms, "next, saved");
    CHECK(title_after(700ms) == "first");
    CHECK(title_after(2s) == "next, saved");
  }
  SECTION("while another waits for its line") {
    save("first", 5ms, "first, saved");
    CHECK(title_after(700ms) == "first, saved");
    CHECK(title_after(2s) == "next");
  }
  SECTION("not once another plays") {
    CHECK(title_after(2s) == "next");
    save("first", 5ms, "first, saved");
    CHECK(title_after(1s) == "next");
  }
}

TEST_CASE("speed belongs to the song, unless it was configured") {
  const double configured = GENERATE(1.0, 0.75);
  Operator desk({.speed = configured});
  desk.world.disk.save(
      "charted", {{.tempo = TempoMap(Bpm{100}), .has_tempo = true, .cues = {{at_seconds(1), "a"}}}, 60s});
  desk.send({"load", {"charted"}});
  desk.send(GENERATE(Command{"bpm", {104}}, Command{"speed", {1.04}}));
  desk.world.run_for(1s);
  CHECK(desk.now().speed == Approx(1.04));
  desk.send({"load", {"first"}});
  desk.world.run_for(1s);
  CHECK(desk.now().speed == configured);
}

TEST_CASE_METHOD(Operator, "charts that nothing plays any more are let go") {
  for (int i = 0; i < 5; ++i, world.run_for(1s)) send({"load", {"first"}});
  world.run_for(70s);
  CHECK(world.engine().songs().published().size() == 1);
}

TEST_CASE_METHOD(Operator, "the operator is told once when a loop puts a cue out of reach") {
  world.disk.save("short", {{.cues = {{at_seconds(1), "on"}, {at_seconds(2.2), "blackout"}}}, 2s});
  send({"load", {"short"}});
  world.run_for(1s);
  const auto& warnings = world.engine().warnings().entries();
  CHECK(warnings.empty());
  send({"loop", {"on"}});
  world.run_for(10s);
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings.front().text, mentions("'blackout' at 2.2 s") && mentions("cannot fire"));
}
