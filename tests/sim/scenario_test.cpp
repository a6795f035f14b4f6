// Each scenario is a row: a network, clocks, what goes wrong, and an error budget.
#include <set>

#include "tests/sim/networks.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

enum class Music { song, metronome };
enum class Trouble { none, commands, outage, restart, xruns, silent_xruns, stall, lost_card, sleep, clumps };

struct Scenario {
  const char* name;
  NetworkPath network;
  double client_ppm;
  double card_ppm;
  Music source;
  Trouble trouble;
  Duration median;  ///< Of the error between a beat's time on the client and the sound, once locked.
  Duration p99;
};

// clang-format off
const Scenario scenarios[] = {
  {"a quiet wire",                        wired,     0,    0, Music::song,      Trouble::none,          30us,  100us},
  {"a fast client and a slow card",       wired,   200, -200, Music::song,      Trouble::none,          40us,  400us},
  {"a slow client and a fast card",       wifi,   -200,  200, Music::song,      Trouble::none,         130us,  600us},
  {"a far network",                       far,      50,    0, Music::song,      Trouble::none,         120us,  700us},
  {"20% loss and duplicates",             lossy,   200,   50, Music::song,      Trouble::none,         200us, 1000us},
  {"50% loss",                            awful,  -200,    0, Music::song,      Trouble::none,         300us, 1500us},
  {"delivery in 200 ms clumps",           clumpy,   30,    0, Music::song,      Trouble::none,         500us, 2500us},
  {"clumps that start in mid-song",       wifi,     30,    0, Music::song,      Trouble::clumps,       130us,  500us},
  {"random commands",                     wifi,    100, -100, Music::song,      Trouble::commands,     130us,  500us},
  {"random commands at 20% loss",         lossy,  -100,  100, Music::song,      Trouble::commands,     200us, 1000us},
  {"random commands at 50% loss",         awful,   200,    0, Music::song,      Trouble::commands,     300us, 1500us},
  {"random tempo changes",                wifi,    200,   50, Music::metronome, Trouble::commands,     130us,  500us},
  {"random tempo changes at 20% loss",    lossy,  -200,    0, Music::metronome, Trouble::commands,     200us, 1000us},
  {"a 30 s outage",                       wifi,    200, -200, Music::song,      Trouble::outage,       130us,  800us},
  {"a restarted daemon",                  wifi,    200,    0, Music::song,      Trouble::restart,      130us, 1000us},
  {"xruns",                               wifi,    100,  100, Music::song,      Trouble::xruns,        130us,  500us},
  {"xruns that the driver keeps quiet",   wired,     0, -100, Music::song,      Trouble::silent_xruns,  40us,  400us},
  {"the daemon stalls for 5 s",           wifi,    100,   50, Music::song,      Trouble::stall,        130us,  500us},
  {"the sound card is gone for 5 s",      wifi,   -100,   50, Music::song,      Trouble::lost_card,    130us,  500us},
  {"the client's clock misses a sleep",   wifi,    100,    0, Music::metronome, Trouble::sleep,        130us,  600us},
};
// clang-format on

Command random_command(std::mt19937_64& random, Music source) {
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  const auto at = static_cast<At>(random() % 3);
  const auto kind = random() % 8;
  if (source == Music::metronome)
    return kind == 0 ? Command{"reset", {}, at} : Command{"bpm", {between(70, 200)}, at};
  const double place = between(0, 100);
  switch (kind) {
    case 0: return {"pause", {}, at};
    case 1:
    case 2:
    case 3: return {"play", {}, at};
    case 4: return {"speed", {between(0.5, 2)}, at};
    case 5:
      return random() % 2 == 0 ? Command{"loop", {place, place + between(0.6, 3)}, at}
                               : Command{"loop", {"off"}, at};
    default: return {"seek", {place}, at};
  }
}

/// Runs for about a minute. Gives the stretches in which nobody could know the time.
std::vector<std::pair<TrueTime, TrueTime>> play_out(World& world, Game& game, const Scenario& scenario) {
  std::vector<std::pair<TrueTime, TrueTime>> unknowable;
  const auto allow = [&](Duration time) { unknowable.emplace_back(world.now() - 100ms, world.now() + time); };
  world.run_for(20s);
  switch (scenario.trouble) {
    case Trouble::none: break;
    case Trouble::commands:
      while (world.now() < 55s) {
        world.command(random_command(world.random(), scenario.source));
        world.run_for(1ms * (world.random()() % 1500));
      }
      break;
    case Trouble::outage:
      game.cut_off = true;
      world.run_for(30s);
      CHECK(game.session.sync(game.playhead.frame().time).lock == Lock::holding);
      game.cut_off = false;
      break;
    case Trouble::restart:
      allow(1s);
      world.restart_daemon();
      break;
    case Trouble::xruns:
    case Trouble::silent_xruns:
      for (const Duration gap : {83ms, 5ms, 21ms}) {
        allow(400ms);
        world.xrun(gap, scenario.trouble == Trouble::xruns);
        world.run_for(7s);
      }
      CHECK(world.engine().clock().xruns() == 3);
      break;
    case Trouble::stall:
      allow(5200ms);
      world.stall(5s);
      break;
    case Trouble::lost_card:
      world.unplug_card();
      world.run_for(5s);
      allow(200ms);
      world.plug_card();
      break;
    case Trouble::sleep:
      allow(1500ms);
      game.clock_offset += 300ms;
      break;
    case Trouble::clumps: game.network.clump = 200ms; break;
  }
  world.run_for(60s - world.now());
  return unknowable;
}

std::vector<Mark> marks_in(const std::vector<Seen>& events, Epoch epoch) {
  std::vector<Mark> marks;
  for (const Seen& seen : events) {
    if (is_tick_or_cue(seen) && std::get<Epoch>(mark_of(seen)) == epoch) marks.push_back(mark_of(seen));
  }
  return marks;
}

}  // namespace

TEST_CASE("a client stays within its budget, and no event is doubled or dropped") {
  const Scenario& scenario = scenarios[GENERATE(range(std::size_t{0}, std::size(scenarios)))];
  const std::uint64_t seed = GENERATE(1, 2, 3);
  CAPTURE(scenario.name, seed);
  // The first epoch is paused, so that the client knows of the start in time.
  World world(seed,
              {.sources = {.transport = {.paused = scenario.trouble != Trouble::restart}},
               .divisions = {{"third", {1, 3}}}},
              scenario.source == Music::song ? test_song(240s) : LoadedSong{Song::metronome({133}, {7, 8})},
              scenario.card_ppm * 1e-6);
  Game& game = world.join(scenario.network, scenario.client_ppm * 1e-6);
  world.run_for(5s);
  world.command({"play"});
  const auto unknowable = play_out(world, game, scenario);
  world.command({"stop"});
  world.run_for(3s);

  REQUIRE(game.locked_at);
  CHECK(*game.locked_at < (scenario.network.loss > 0.2 ? 5s : 2s));
  CHECK(game.session.sync(game.playhead.frame().time).lock == Lock::locked);
  CHECK(game.playhead.frame().state == State::stopped);
  CHECK(game.steps_back == 0);

  std::map<Mark, TrueTime> truth;
  for (const Seen& seen : world.truth()) {
    if (is_tick_or_cue(seen)) REQUIRE(truth.emplace(mark_of(seen), seen.due).second);
  }
  std::set<Mark> given;
  std::vector<Duration> errors;
  for (const Seen& seen : game.seen) {
    if (!is_tick_or_cue(seen)) continue;
    if (!given.insert(mark_of(seen)).second) FAIL("an event came twice");
    const auto real = truth.find(mark_of(seen));
    const auto within = [&](const auto& stretch) {
      return seen.due > stretch.first && seen.due < stretch.second;
    };
    if (real != truth.end() && real->second > *game.locked_at && std::ranges::none_of(unknowable, within)) {
      errors.push_back(std::chrono::abs(seen.due - real->second));
    }
  }
  REQUIRE(errors.size() > 200);
  std::ranges::sort(errors);
  CHECK(errors[errors.size() / 2].count() <= scenario.median.count());
  CHECK(errors[errors.size() * 99 / 100].count() <= scenario.p99.count());

  int compared = 0;
  for (const auto& [epoch, in_time] : game.knew_in_time) {
    const auto knew = [&](std::uint32_t number) {
      const auto found = game.knew_in_time.find({epoch.first, number});
      return found != game.knew_in_time.end() && found->second;
    };
    // A stalled daemon drops its own stale ticks, and the client rightly does not.
    if (!in_time || !knew(epoch.second + 1) || scenario.trouble == Trouble::stall) continue;
    if (scenario.trouble == Trouble::commands && epoch.second > 2 &&
        !(knew(epoch.second - 1) && knew(epoch.second - 2)))
      continue;
    CAPTURE(epoch.second);
    CHECK((marks_in(game.seen, epoch) == marks_in(world.truth(), epoch)));
    ++compared;
  }
  const bool can_know = scenario.network.loss == 0 && game.network.clump == 0s;
  if (can_know && scenario.trouble != Trouble::stall && scenario.trouble != Trouble::restart)
    CHECK(compared > 0);
}
