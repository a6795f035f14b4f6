// Commands that are slow to arrive or to finish, in virtual time.
#include "tests/sim/outputs.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

Game& join_with_key(World& world, const NetworkPath& network) {
  Game& game = world.join(network, 0, {.key = "secret"});
  world.run_for(10s);
  return game;
}

const Seen& last_of(const World& world, EventType type) {
  const auto found = std::ranges::find(world.truth().rbegin(), world.truth().rend(), type,
                                       [](const Seen& seen) { return seen.event.type; });
  REQUIRE(found != world.truth().rend());
  return *found;
}

}  // namespace

TEST_CASE("taps set the tempo and the phase at which they were given, through delay and loss") {
  const SourceKind source = GENERATE(SourceKind::metronome, SourceKind::listen);
  World world(GENERATE(1, 2, 3), {.sources = {source}, .access = {.key = "secret"}}, {});
  Game& game = join_with_key(world, {.delay = 60ms, .jitter = 30ms, .loss = 0.2});
  const TrueTime first = world.now();
  for (int tap = 0; tap < 8; ++tap, world.run_for(600ms)) world.send(game, {"tap"});
  world.run_for(2s);
  const Seen& beat = last_of(world, EventType::beat);
  CHECK(world.now() - beat.due < 1s);
  CHECK(std::remainder(to_seconds(beat.due - first), 0.6) == Approx(0).margin(0.005));
}

TEST_CASE("a downbeat means the beat at which it was given, though another is nearer when it arrives") {
  World world(1, {.sources = {.first = SourceKind::metronome, .bpm = {240}}, .access = {.key = "secret"}},
              {});
  Game& game = join_with_key(world, {.delay = 200ms});
  const TrueTime bar = last_of(world, EventType::bar).due;
  world.run_for(bar + 2250ms - world.now());
  world.send(game, {"downbeat"});
  world.run_for(3s);
  const TrueTime moved = last_of(world, EventType::bar).due - bar;
  CHECK(std::remainder(to_seconds(moved), 1) == Approx(0.25).margin(0.001));
}

TEST_CASE("steady taps give their tempo over a slow link, while the page goes on asking for the status") {
  World world(GENERATE(1, 2, 3), {.sources = {SourceKind::metronome}, .access = {.key = "secret"}}, {});
  Game& game = join_with_key(world, {.delay = 150ms, .jitter = 10ms});
  for (int quarter = 0; quarter < 4 * 40; ++quarter, world.run_for(from_seconds(60.0 / 128 / 4)))
    world.send(game, {quarter % 4 == 0 ? "tap" : "status"});
  world.run_for(2s);
  CHECK(last_of(world, EventType::beat).event.bpm.value == Approx(128).margin(0.1));
}

TEST_CASE("no command of a client waits behind its own slow one") {
  Setup setup = configured(to("osc"));
  setup.access.key = "secret";
  World world(1, setup, song());
  world.disk.save("slow", {.length = 30s, .load_time = 60s});
  world.task_time = 60s;
  Game& game = join_with_key(world, {});
  const Command slow = GENERATE(Command{"load", {"slow"}}, Command{"save"}, Command{"songs"});
  const Command urgent = GENERATE(Command{"stop"}, Command{"pause"}, Command{"mute", {"osc"}});
  CAPTURE(slow.verb, urgent.verb);
  const Ticket first = world.send(game, slow);
  take(world);
  const Ticket second = world.send(game, urgent);
  world.run_for(100ms);
  CHECK(game.session.reply(second).value().ok);
  CHECK(osc_texts(world).back() ==
        (urgent.verb == "pause" ? "/tactus/state <paused>" : "/tactus/state <stopped>"));

  // Its answer is still there after many later ones.
  for (int i = 0; i < 610; ++i, world.run_for(100ms)) {
    if (game.session.reply(first)) break;
    world.send(game, {"status"});
  }
  CHECK(game.session.reply(first).value().ok == (slow.verb != "load" || urgent.verb != "stop"));
}
