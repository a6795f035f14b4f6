// What a client gets beside the time: the state, charts, live cues and replies.
#include "tests/sim/networks.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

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
  REQUIRE(early.seen.size() > seen_before);
  CHECK(std::ranges::all_of(std::span(early.seen).subspan(seen_before), is_tick_or_cue));
}

TEST_CASE("live cues arrive once and in order, through loss, duplicates, reordering and an outage") {
  World world(GENERATE(1, 2, 3), {}, metronome());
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
  World world(GENERATE(1, 2, 3), {.access = {.key = "open sesame!"}}, metronome());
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

TEST_CASE(
    "a chart of 100,000 notes crosses a lossy network whole, and is not fetched again after a restart") {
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
  REQUIRE(!world.recorded.empty());
  CHECK(std::ranges::none_of(
      world.recorded, [](const auto& bytes) { return proto::decode(bytes)->address == "/tactus/fetch"; }));
}

TEST_CASE("a client pings as little as its network allows") {
  World world(1, {}, metronome());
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
  const auto is_beat = [](const Seen& seen) { return seen.event.type == EventType::beat; };
  CHECK(mark_of(*std::find_if(game.seen.rbegin(), game.seen.rend(), is_beat)) ==
        mark_of(*std::find_if(world.truth().rbegin(), world.truth().rend(), is_beat)));
  // It gave the cues of the next minute while the daemon slept.
  CHECK(std::none_of(jump, game.seen.end(),
                     [](const Seen& seen) { return seen.event.type == EventType::cue; }));
}
