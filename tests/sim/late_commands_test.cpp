// Commands that are slow to arrive or to finish, in virtual time.
#include "tests/sim/outputs.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

Game& join_with_key(World& world, const Network& network) {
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

TEST_CASE("a stop cancels a load that is under way, and no later one") {
  World world(1, {.access = {.key = "secret"}}, song());
  Game& game = join_with_key(world, {});
  const auto load = [&](const std::optional<Command>& meanwhile) {
    const Ticket ticket = world.send(game, {"load", {"next"}});
    world.run_for(1s);
    if (meanwhile) world.command(*meanwhile);
    world.engine().loaded(world.loads.back().id, song(30s), world.daemon_time());
    world.turn();
    world.run_for(1s);
    return game.session.reply(ticket).value();
  };
  const Schedule& schedule = world.engine().schedule();

  const Reply cancelled = load(Command{"stop"});
  CHECK(!cancelled.ok);
  CHECK(cancelled.text == "a stop came before the song had loaded");
  CHECK(schedule.newest().state == State::stopped);
  CHECK(schedule.newest().end == Position{600s});

  CHECK(load(std::nullopt).ok);
  CHECK(schedule.newest().state == State::playing);
  CHECK(schedule.newest().end == Position{30s});
}
