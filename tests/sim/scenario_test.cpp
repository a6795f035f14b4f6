// Each scenario is a row: a network, clocks, what goes wrong, and an error budget.
#include <set>

#include "tests/sim/world.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

enum class Source { song, metronome };
enum class Trouble { none, commands, outage, restart, xruns, silent_xruns, stall, lost_card, sleep, clumps };

struct Scenario {
  const char* name;
  Link link;
  double client_ppm;
  double card_ppm;
  Source source;
  Trouble trouble;
  Duration median;  ///< Of the error between a beat's time on the client and the sound, once locked.
  Duration p99;
};

constexpr Link wired{200us, 50us};
constexpr Link wifi{5ms, 3ms};
constexpr Link far{20ms, 10ms};
constexpr Link lossy{20ms, 10ms, 0.2, 0.1};
constexpr Link awful{20ms, 10ms, 0.5, 0.2};
constexpr Link clumpy{2ms, 1ms, 0, 0, 200ms};

// clang-format off
const Scenario scenarios[] = {
  {"a quiet wire",                        wired,     0,    0, Source::song,      Trouble::none,          30us,  100us},
  {"a fast client and a slow card",       wired,   200, -200, Source::song,      Trouble::none,          40us,  400us},
  {"a slow client and a fast card",       wifi,   -200,  200, Source::song,      Trouble::none,         130us,  600us},
  {"a far link",                          far,      50,    0, Source::song,      Trouble::none,         120us,  700us},
  {"20% loss and duplicates",             lossy,   200,   50, Source::song,      Trouble::none,         200us, 1000us},
  {"50% loss",                            awful,  -200,    0, Source::song,      Trouble::none,         300us, 1500us},
  {"delivery in 200 ms clumps",           clumpy,   30,    0, Source::song,      Trouble::none,         500us, 2500us},
  {"clumps that start in mid-song",       wifi,     30,    0, Source::song,      Trouble::clumps,       130us,  500us},
  {"random commands",                     wifi,    100, -100, Source::song,      Trouble::commands,     130us,  500us},
  {"random commands at 20% loss",         lossy,  -100,  100, Source::song,      Trouble::commands,     200us, 1000us},
  {"random commands at 50% loss",         awful,   200,    0, Source::song,      Trouble::commands,     300us, 1500us},
  {"random tempo changes",                wifi,    200,   50, Source::metronome, Trouble::commands,     130us,  500us},
  {"random tempo changes at 20% loss",    lossy,  -200,    0, Source::metronome, Trouble::commands,     200us, 1000us},
  {"a 30 s outage",                       wifi,    200, -200, Source::song,      Trouble::outage,       130us,  800us},
  {"a restarted daemon",                  wifi,    200,    0, Source::song,      Trouble::restart,      130us, 1000us},
  {"xruns",                               wifi,    100,  100, Source::song,      Trouble::xruns,        130us,  500us},
  {"xruns that the driver keeps quiet",   wired,     0, -100, Source::song,      Trouble::silent_xruns,  40us,  400us},
  {"the daemon stalls for 5 s",           wifi,    100,   50, Source::song,      Trouble::stall,        130us,  500us},
  {"the sound card is gone for 5 s",      wifi,   -100,   50, Source::song,      Trouble::lost_card,    130us,  500us},
  {"the client's clock misses a sleep",   wifi,    100,    0, Source::metronome, Trouble::sleep,        130us,  600us},
};
// clang-format on

Command random_command(std::mt19937_64& random, Source source) {
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
  };
  const auto at = static_cast<At>(random() % 3);
  const auto kind = random() % 8;
  if (source == Source::metronome)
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
  std::vector<std::pair<TrueTime, TrueTime>> excused;
  const auto excuse = [&](Duration time) { excused.emplace_back(world.now() - 100ms, world.now() + time); };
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
      excuse(1s);
      world.restart_daemon();
      break;
    case Trouble::xruns:
    case Trouble::silent_xruns:
      for (const Duration gap : {83ms, 5ms, 21ms}) {
        excuse(400ms);
        world.xrun(gap, scenario.trouble == Trouble::xruns);
        world.run_for(7s);
      }
      CHECK(world.engine().clock().xruns() == 3);
      break;
    case Trouble::stall:
      excuse(5200ms);
      world.stall(5s);
      break;
    case Trouble::lost_card:
      world.unplug_card();
      world.run_for(5s);
      excuse(200ms);
      world.plug_card();
      break;
    case Trouble::sleep:
      excuse(1500ms);
      game.clock_offset += 300ms;
      break;
    case Trouble::clumps: game.link.clump = 200ms; break;
  }
  world.run_for(60s - world.now());
  return excused;
}

using Epoch = std::pair<std::uint64_t, std::uint32_t>;
using Tick = std::tuple<Epoch, std::int64_t, EventType, std::int64_t>;

bool is_tick(const Seen& seen) { return seen.event.type <= EventType::cue; }
Tick tick_of(const Seen& seen) {
  return {{seen.boot, seen.event.epoch}, seen.event.pass, seen.event.type, seen.event.index};
}

std::vector<Tick> ticks_in(const std::vector<Seen>& events, Epoch epoch) {
  std::vector<Tick> ticks;
  for (const Seen& seen : events) {
    if (is_tick(seen) && std::get<Epoch>(tick_of(seen)) == epoch) ticks.push_back(tick_of(seen));
  }
  return ticks;
}

}  // namespace

TEST_CASE("a client stays within its budget, and no event is doubled or dropped") {
  const Scenario& scenario = scenarios[GENERATE(range(std::size_t{0}, std::size(scenarios)))];
  const std::uint64_t seed = GENERATE(1, 2, 3);
  CAPTURE(scenario.name, seed);
  // The first epoch is paused, so that the client knows of the start in time.
  World world(
      seed,
      {.sources = {.transport = {.paused = scenario.trouble != Trouble::restart}},
       .divisions = {{"third", {1, 3}}}},
      scenario.source == Source::song ? test_song(240s) : LoadedSong::of(Song::metronome({133}, {7, 8})),
      scenario.card_ppm * 1e-6);
  Game& game = world.join(scenario.link, scenario.client_ppm * 1e-6);
  world.run_for(5s);
  world.command({"play"});
  const auto excused = play_out(world, game, scenario);
  world.command({"stop"});
  world.run_for(3s);

  REQUIRE(game.locked_at);
  CHECK(*game.locked_at < (scenario.link.loss > 0.2 ? 5s : 2s));
  CHECK(game.session.sync(game.playhead.frame().time).lock == Lock::locked);
  CHECK(game.playhead.frame().state == State::stopped);
  CHECK(game.steps_back == 0);

  std::map<Tick, TrueTime> truth;
  for (const Seen& seen : world.truth()) {
    if (is_tick(seen)) REQUIRE(truth.emplace(tick_of(seen), seen.due).second);
  }
  std::set<Tick> given;
  std::vector<Duration> errors;
  for (const Seen& seen : game.seen) {
    if (!is_tick(seen)) continue;
    if (!given.insert(tick_of(seen)).second) FAIL("an event came twice");
    const auto real = truth.find(tick_of(seen));
    const auto within = [&](const auto& stretch) {
      return seen.due > stretch.first && seen.due < stretch.second;
    };
    if (real != truth.end() && real->second > *game.locked_at && std::ranges::none_of(excused, within)) {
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
    CHECK((ticks_in(game.seen, epoch) == ticks_in(world.truth(), epoch)));
    ++compared;
  }
  const bool can_know = scenario.link.loss == 0 && game.link.clump == 0s;
  if (can_know && scenario.trouble != Trouble::stall && scenario.trouble != Trouble::restart)
    CHECK(compared > 0);
}

TEST_CASE("a client that joins in mid-song has the full state at once, and others see no change") {
  World world(1, {}, test_song(240s, 20'000));
  const Game& early = world.join(wifi);
  world.run_for(100s);
  const std::uint32_t epoch = world.engine().schedule().newest().epoch;
  const std::size_t seen_before = early.seen.size();
  const Game& late = world.join(wifi);
  world.run_for(100ms);
  CHECK(late.playhead.frame().state == State::playing);
  CHECK(late.playhead.frame().bpm == early.playhead.frame().bpm);
  CHECK(late.playhead.frame().beats.value == Approx(early.playhead.frame().beats.value).margin(0.06));
  world.run_for(500ms);
  REQUIRE(late.playhead.frame().chart);
  CHECK(*late.playhead.frame().chart == *early.playhead.frame().chart);
  CHECK(late.seen.front().due > 100s);
  CHECK(world.engine().schedule().newest().epoch == epoch);
  CHECK(std::ranges::all_of(std::span(early.seen).subspan(seen_before), is_tick));
}

TEST_CASE("live cues arrive once and in order, through loss, duplicates, reordering and an outage") {
  World world(GENERATE(1, 2, 3), {}, LoadedSong::of(Song::metronome({120}, {})));
  Game& game = world.join(GENERATE(lossy, awful));
  world.run_for(4s);
  std::vector<std::string> fired;
  for (int cue = 0; cue < 300; ++cue) {
    game.cut_off = cue >= 100 && cue < 200;
    world.command({"cue", {fired.emplace_back("cue" + std::to_string(cue))}});
    world.run_for(1ms * (game.cut_off ? 300 : world.random()() % 60));
  }
  world.run_for(10s);
  std::vector<std::string> got;
  for (const Seen& seen : game.seen) {
    if (seen.event.type == EventType::cue) got.push_back(seen.name);
  }
  CHECK(got == fired);
  CHECK(world.engine().drops()[Drop::lease_expired] == 1);
}

TEST_CASE("commands take effect once and in order at 50% loss") {
  World world(GENERATE(1, 2, 3), {.access = {.key = "open sesame!"}},
              LoadedSong::of(Song::metronome({120}, {})));
  Game& game = world.join(awful, 0, {.key = "open sesame!"});
  std::vector<Ticket> tickets(40);
  for (std::size_t i = 0; i < tickets.size(); ++i)
    tickets[i] = world.send(game, {"cue", {std::to_string(i)}});
  world.run_for(40s);
  const auto& cues = world.engine().schedule().cues();
  REQUIRE(cues.size() == tickets.size());
  for (std::size_t i = 0; i < tickets.size(); ++i) {
    CHECK(game.session.reply(tickets[i]).value().ok);
    CHECK(cues[i].id == std::to_string(i));
  }
}

TEST_CASE("a chart of 100,000 notes crosses a lossy link whole, and is not fetched again after a restart") {
  const LoadedSong song = test_song(240s, 100'000);
  World world(1, {}, song);
  const Game& game = world.join(lossy);
  world.run_for(6s);
  REQUIRE(game.playhead.frame().chart);
  CHECK(*game.playhead.frame().chart == *song.song.chart);
  world.restart_daemon();
  world.recording = true;
  world.run_for(3s);
  CHECK(game.playhead.frame().position < at_seconds(3));
  CHECK(game.playhead.frame().chart);
  CHECK(std::ranges::none_of(
      world.recorded, [](const auto& bytes) { return proto::decode(bytes)->address == "/tactus/fetch"; }));
}

TEST_CASE("a client pings as little as its link allows") {
  World world(1, {}, LoadedSong::of(Song::metronome({120}, {})));
  const Game& near = world.join(wired);
  const Game& distant = world.join(far);
  world.run_for(60s);
  const std::size_t near_before = near.datagrams_sent;
  const std::size_t distant_before = distant.datagrams_sent;
  world.run_for(60s);
  CHECK(near.datagrams_sent - near_before < 90);
  CHECK(distant.datagrams_sent - distant_before < 12 * 60);
  CHECK(distant.session.sync({}).round_trip > 20ms);
}

TEST_CASE("after a stall the lights get no burst of stale beats, but every cue") {
  const proto::Endpoint lamp{proto::Host::v4(192, 0, 2, 200), 9000};
  World world(1, {.outputs = {{.to = lamp, .name = "lamp"}}}, test_song(240s));
  world.run_for(2s);
  world.stall(5s);
  world.run_for(8s);
  std::vector<TrueTime> beats;
  int cues = 0;
  for (const Sent& sent : world.sent()) {
    const proto::OscMessage message = proto::decode(sent.bytes).value();
    if (message.address == "/tactus/beat") beats.push_back(sent.time);
    if (message.address == "/tactus/cue") CHECK(*message.get<std::int32_t>(1) == cues++);
  }
  REQUIRE(beats.size() >= 9);
  for (std::size_t i = 1; i < beats.size(); ++i) CHECK(beats[i] - beats[i - 1] > 350ms);
  CHECK(cues > 38);
}

TEST_CASE("when the daemon's machine wakes from a sleep, a client jumps back to the song and ticks on") {
  World world(1, {}, test_song(240s));
  const Game& game = world.join(wifi);
  world.run_for(10s);
  world.sleep(60s);
  world.run_for(62s);
  CHECK(to_seconds(game.playhead.frame().position) == Approx(12).margin(0.2));
  const auto jump =
      std::ranges::find(game.seen, EventType::jump, [](const Seen& seen) { return seen.event.type; });
  REQUIRE(jump != game.seen.end());
  CHECK(jump->due > 70s);
  CHECK(tick_of(game.seen.back()) == tick_of(world.truth().back()));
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
  CHECK(std::ranges::none_of(world.truth(), is_tick));
  world.command({"play"});
  for (int tap = 0; tap < 4; ++tap, world.run_for(500ms)) world.command({"tap"});
  CHECK(std::ranges::any_of(world.truth(), is_tick));
  world.command({"stop"});
  world.run_for(1s);
  CHECK(states().ends_with(" stopped "));
}
