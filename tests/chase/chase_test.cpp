// An offline client that follows a game's own player, in virtual time.
#include <map>
#include <numeric>

#include "tests/chase/following_game.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

using Indices = std::vector<long>;

Indices counted(long first, long last) {
  Indices indices(static_cast<std::size_t>(last - first + 1));
  std::iota(indices.begin(), indices.end(), first);
  return indices;
}

Indices operator+(Indices first, const Indices& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

double any_step() { return GENERATE(0.010, 0.02322, 0.04644); }

}  // namespace

TEST_CASE("a three-minute song with drift and an underrun is followed, and perfect presses are perfect") {
  const double step = any_step();
  const double fps = GENERATE(30, 60, 240);
  INFO(step << " s at " << fps);
  const Player player = plain_song(step, fps == 60 ? -200e-6 : 200e-6);
  FollowingGame game({.chart = chart_of_beats(360)});
  game.run(player, fps);
  CHECK(share_below(game.errors, 0.5) < 0.002);
  CHECK(game.steps_back == 0);
  CHECK(game.indices(EventType::beat) == counted(0, 359));
  CHECK(game.indices(EventType::cue) == counted(0, 359));
  CHECK(game.changes() == "playing");
  CHECK(game.judge.score().grades[0] >= 359);
  CHECK(game.judge.score().misses == 0);
}

TEST_CASE("through seeks, a pause and a loop that it is not told of, each beat that is heard comes once") {
  const double step = any_step();
  const double fps = GENERATE(30, 60, 240);
  INFO(step << " s at " << fps);
  const Player player = practice(step, 200e-6);
  FollowingGame game({.chart = chart_of_beats(360)});
  game.run(player, fps);
  CHECK(share_below(game.errors, 0.5) < 0.002);
  CHECK(game.steps_back == 0);
  CHECK(game.lost_and_extra(player) == std::pair{0, 0});
  CHECK(game.events(EventType::jump).size() == 7);
}

TEST_CASE("from its second wrap on, a loop that it is not told of gives the right beats and cues") {
  Player player(any_step());
  player.wait(0.2).play_to(4);
  for (int pass = 0; pass < 3; ++pass) player.seek(2).play_to(4);
  player.play_to(5.2);
  FollowingGame game({.chart = chart_of_beats(20)});
  game.run(player, 60);
  const Indices last = counted(5, 7) + counted(4, 7) + counted(4, 10);
  for (const EventType type : {EventType::beat, EventType::cue}) {
    const Indices given = game.indices(type);
    CHECK(Indices(given.end() - std::ssize(last), given.end()) == last);
  }
  // The cue at the loop's start is never lost.
  CHECK(std::ranges::count(game.indices(EventType::cue), 4) == 4);
}

TEST_CASE("a loop that it is told of is exact from the first wrap, and is left when the player leaves it") {
  Player player(any_step(), 200e-6);
  player.wait(0.2).play_to(4).seek(2).play_to(4).seek(2).play_to(3.9);
  FollowingGame game({.chart = chart_of_beats(20)});
  game.client.send({"loop", {2, 4}});
  const bool leaves = GENERATE(false, true);
  if (leaves) player.play_to(6.2);
  game.run(player, 60);
  CHECK(game.steps_back == 0);
  CHECK(game.lost_and_extra(player) == std::pair{0, 0});
  CHECK(game.frame->loop.has_value() != leaves);
  CHECK(to_seconds(game.frame->position) == Approx(player.at(game.now)).margin(0.01));
  if (leaves) return;
  CHECK(game.indices(EventType::beat) == counted(0, 7) + counted(4, 7) + counted(4, 7));
  CHECK(game.indices(EventType::cue) == game.indices(EventType::beat));
  for (const FollowingGame::Press& press : game.presses)
    CHECK(std::abs(std::remainder(press.error, 2)) < 0.02);
}

TEST_CASE("a change of speed is found from the positions, and at once if the player tells it") {
  const double speed = GENERATE(0.5, 0.9, 1.02, 1.25, 2.0);
  const Player player = Player(any_step(), 200e-6).play_to(6.2).play_to(30.2, speed);
  FollowingGame game({.chart = chart_of_beats(100)});
  game.tells_speed = GENERATE(false, true);
  INFO(speed << ", told: " << game.tells_speed);
  game.run(player, 60);
  CHECK(game.indices(EventType::beat) == counted(0, 60));
  CHECK(game.changes() == "playing");
  CHECK(game.steps_back == 0);
  CHECK(game.frame->bpm.value == Approx(120 * speed).epsilon(0.004));
  CHECK(share_below(game.errors, 0.5) < 0.002 * std::max(speed, 1.0));
  if (game.tells_speed) CHECK(game.judge.score().grades[0] == 61);
}

TEST_CASE("a pause on any part of a beat loses and doubles nothing") {
  for (int ms = 0; ms < 120; ms += 7) {
    const Player player = Player(0.04644).play_to(1.92 + ms / 1000.0).wait(1).play_to(3.2);
    FollowingGame game({.chart = chart_of_beats(20)});
    game.tells_speed = ms % 2 == 0;
    game.run(player, 60);
    INFO(ms);
    CHECK(game.indices(EventType::cue) == counted(0, 6));
    CHECK(game.indices(EventType::beat) == counted(0, 6));
    CHECK(game.changes() == "playing paused playing");
    CHECK(game.steps_back == 0);
  }
}

TEST_CASE("a clock waits for a player that has yet to start, and gives the start of one that just has") {
  const double wait = GENERATE(0.0, 2.0);
  const Player player = Player(any_step()).wait(wait).play_to(1.2);
  FollowingGame game({.chart = chart_of_beats(20)});
  game.tells_speed = GENERATE(false, true);
  game.run(player, 60);
  CHECK(game.indices(EventType::cue) == counted(0, 2));
  CHECK(game.events(EventType::cue)[0].due == Approx(wait).margin(0.02));
  if (game.tells_speed) CHECK(game.frame->total_beats == 3);

  Client late = Client::offline({.chart = chart_of_beats(20)});
  late.follow(at_seconds(0.03), LocalTime{});
  CHECK(late.poll(LocalTime{}).on_beat);
}

TEST_CASE("a player that stops fires nothing at the start until it plays again") {
  const Player player = Player(any_step()).play_to(1.2).seek(0).wait(1).play_to(0.7);
  FollowingGame game({.chart = chart_of_beats(20)});
  game.tells_speed = GENERATE(false, true);
  game.run(player, 60);
  CHECK(game.changes().ends_with(" jump stopped playing"));
  CHECK(game.indices(EventType::cue) == Indices{0, 1, 2, 0, 1});
  CHECK(game.events(EventType::cue)[3].time > 2.2);
  if (game.tells_speed) CHECK(game.judge.score().grades[0] == 2);
}

TEST_CASE("a seek in a pause fires nothing on its way") {
  const Player player = Player(any_step()).wait(0.2).play_to(1.2).wait(0.6).seek(8).wait(0.5).play_to(8.7);
  FollowingGame game({.chart = chart_of_beats(20)});
  game.run(player, 60);
  CHECK(game.changes() == "playing paused jump playing");
  CHECK(game.indices(EventType::cue) == Indices{0, 1, 2, 16, 17});
}

TEST_CASE("the song ends once, however the player leaves it") {
  Player player = Player(any_step()).wait(0.2).play_to(3);
  std::optional<Duration> length = 3s;
  SECTION("it stands at the end") { player.wait(1); }
  SECTION("it runs on") { player.play(1); }
  SECTION("it goes back to 0") { player.seek(0).wait(1); }
  SECTION("it stops after the last note of a song of unknown length") {
    player.seek(0).wait(1);
    length.reset();
  }
  FollowingGame game({.chart = chart_of_beats(4, length)});
  game.run(player, 60);
  CHECK(game.changes().starts_with("playing end stopped"));
  CHECK(game.events(EventType::end).size() == 1);
  CHECK(game.frame->state == State::stopped);
  CHECK(game.judge.score().grades[0] == 4);
}

TEST_CASE("a player that repeats the whole song does not end it") {
  const Player player = Player(any_step()).wait(0.2).play_to(3).seek(0).play_to(3).seek(0).play_to(1.2);
  FollowingGame game({.chart = chart_of_beats(6, 3s)});
  game.run(player, 60);
  CHECK(game.changes() == "playing jump jump");
  CHECK(game.indices(EventType::beat) == counted(0, 5) + counted(0, 5) + counted(0, 2));
  CHECK(game.indices(EventType::cue) == game.indices(EventType::beat));
}

TEST_CASE("with no reports it coasts, then pauses, and gives the cues that it missed when they come back") {
  const Player player = Player(0.02322).wait(0.2).play_to(12.2);
  FollowingGame game({.chart = chart_of_beats(100)});
  const double silence = GENERATE(2.0, 6.0);
  game.before_frame = [&] { game.reports = game.now < 3 || game.now > 3 + silence; };
  game.run(player, 60);
  CHECK(game.changes().starts_with(silence < 3 ? "playing" : "playing paused"));
  CHECK(game.frame->state == State::playing);
  CHECK(game.indices(EventType::cue) == counted(0, 24));
  if (silence < 3) CHECK(game.lost_and_extra(player) == std::pair{0, 0});
}

TEST_CASE("a player whose position moves four times a second, or that is asked once a second, is followed") {
  const bool coarse = GENERATE(false, true);
  const Player player = Player(coarse ? 0.25 : 0.001).play_to(20.2);
  FollowingGame game({.chart = chart_of_beats(100)});
  game.run(player, coarse ? 60 : 1);
  CHECK(game.changes() == "playing");
  const Indices cues = game.indices(EventType::cue);
  CHECK(cues == counted(0, cues.back()));
  CHECK(cues.back() >= 39);
  CHECK(share_below(game.errors, 0.5) < 0.005);
}

TEST_CASE("a lead-in that the clock runs by itself hands over to the player with no jump") {
  const Player player = Player(any_step()).wait(2.01).play_to(2.2);
  FollowingGame game({.chart = chart_of_beats(20), .start_delay = 2s});
  game.before_frame = [&] { game.reports = game.now >= 2; };
  game.run(player, 60);
  CHECK(game.changes() == "playing");
  CHECK(game.indices(EventType::beat) == counted(-4, 4));
  CHECK(game.steps_back == 0);
}

TEST_CASE("a song that is loaded while following waits for the player") {
  const Player player = Player(0.02322).wait(0.2).play_to(2.2).seek(0).wait(0.5).play_to(0.7);
  FollowingGame game({.chart = chart_of_beats(20)});
  const auto next = chart_of_beats(10);
  bool loaded = false;
  game.before_frame = [&] {
    if (game.now >= 2.4 && !std::exchange(loaded, true)) game.client.load(next);
  };
  game.run(player, 60);
  CHECK(game.frame->chart == next);
  CHECK(game.indices(EventType::cue) == counted(0, 4) + counted(0, 1));
  CHECK(game.events(EventType::cue)[5].time > 2.9);
}

TEST_CASE("an audio offset hides a seek's lateness, so nothing past it is given") {
  const Player player = Player(0.04644).wait(0.2).play_to(1.99).seek(7.25).play_to(8.2);
  FollowingGame game({.chart = chart_of_beats(20)});
  game.client.set_offsets({.audio = 100ms});
  game.run(player, 60);
  CHECK(game.indices(EventType::cue) == Indices{0, 1, 2, 3, 15, 16});
}

TEST_CASE("following allocates nothing") {
  const Player player = practice(0.02322, 0);
  Client client = Client::offline({.chart = chart_of_beats(200)});
  const std::size_t before = allocations();
  std::int64_t beats = 0;
  for (int count = 0; count < player.end() * 60; ++count) {
    client.follow(at_seconds(player.reported(count / 60.0)), FollowingGame::clock(count / 60.0));
    beats = client.poll(FollowingGame::clock(count / 60.0)).total_beats;
  }
  CHECK(allocations() == before);
  CHECK(beats > 100);
}

TEST_CASE("a position or a speed that cannot be is refused") {
  Client client = Client::offline();
  CHECK_THROWS_WITH(client.follow(at_seconds(1e8)), mentions("position"));
  CHECK_THROWS_WITH(client.follow({Position{}, -1.0}), mentions("speed"));
  CHECK_THROWS_WITH(client.follow({Position{}, std::nan("")}), mentions("speed"));
}

TEST_CASE("whatever a player does, the clock finds it again, and draws backwards only at a jump") {
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    INFO("seed " << seed);
    std::mt19937_64 random(seed);
    const auto between = [&](double low, double high) {
      return low + (high - low) * static_cast<double>(random() >> 11) * 0x1p-53;
    };
    Player player(between(0.003, 0.05), between(-200e-6, 200e-6));
    if (seed % 2 == 0) player.seek(between(0, 30));
    double speed = 1;
    for (int move = 0; move < 12; ++move) {
      player.play(between(0.02, 2), speed);
      switch (random() % 6) {
        case 0: player.wait(between(0.01, 0.12)); break;
        case 1: player.wait(between(0.2, 1)); break;
        case 2: player.seek(between(0, 30)); break;
        case 3: player.seek(std::floor(between(0, 4))); break;
        case 4: player.seek(between(0, 30)).wait(between(0.05, 1)); break;
        default: speed = between(0.5, 2);
      }
    }
    player.play(4, speed);
    FollowingGame game({.chart = chart_of_beats(200)});
    game.tells_speed = seed % 3 == 0;
    // A verb of the game's own takes the lead until the next report.
    game.before_frame = [&] {
      if (seed % 4 == 1 && game.now < player.end() - 3 && random() % 300 == 0)
        game.client.send(random() % 2 == 0 ? Command{"seek", {between(0, 30)}} : Command{"pause"});
    };
    if (seed % 5 == 0) game.client.set_offsets({.audio = 40ms, .visual = 40ms});
    game.run(player, between(30, 240));
    CHECK(game.steps_back == 0);
    CHECK(game.errors.back() < 0.03 * speed);
    // Between two jumps, beats and cues come in order and with no gap.
    std::map<EventType, std::int64_t> last;
    for (const FollowingGame::Heard& heard : game.heard) {
      const Event& event = heard.event;
      if (event.type == EventType::jump) last.clear();
      if (event.type != EventType::beat && event.type != EventType::cue) continue;
      if (last.contains(event.type)) REQUIRE(event.index == last[event.type] + 1);
      last[event.type] = event.index;
    }
  }
}

TEST_CASE("a player that says when its position will be heard is followed at the speaker") {
  const Player player =
      Player(any_step()).wait(0.2).play_to(1.99).seek(7.25).play_to(9.2).wait(1).play_to(9.7);
  Client client = Client::offline({.chart = chart_of_beats(20)});
  std::vector<double> errors;
  Indices cues;
  for (int count = 0; count < (player.end() + 0.1) * 60; ++count) {
    const double now = count / 60.0;
    client.follow(at_seconds(player.reported(now)), FollowingGame::clock(now + 0.1));
    const Frame& frame = client.poll(FollowingGame::clock(now));
    errors.push_back(std::abs(to_seconds(frame.position) - player.at(now - 0.1)));
    for (const Event& event : frame.events) {
      if (event.type == EventType::cue) cues.push_back(static_cast<long>(event.index));
    }
  }
  CHECK(share_below(errors, 0.5) < 0.003);
  CHECK(cues == counted(0, 3) + counted(15, 19));
}

TEST_CASE("a player that shows a start or a seek a little past its cue does not lose that cue") {
  const int before = GENERATE(0, 1, 2);
  Client client = Client::offline({.chart = chart_of_beats(100), .paused = true});
  // It is met as it starts, or was at rest, or was playing and jumps within one of its steps.
  for (int ms = 0; ms <= 200 && before > 0; ms += 10) {
    client.follow({at_seconds(before == 1 ? 0 : 1.1 + ms / 1000.0), before - 1.0},
                  FollowingGame::clock(ms / 1000.0));
    client.poll(FollowingGame::clock(ms / 1000.0));
  }
  Indices cues;
  for (int ms = 200; ms < 800; ms += 10) {
    client.follow({at_seconds(19.803 + ms / 1000.0), 1.0}, FollowingGame::clock(ms / 1000.0));
    for (const Event& event : client.poll(FollowingGame::clock(ms / 1000.0)).events) {
      if (event.type == EventType::cue) cues.push_back(static_cast<long>(event.index));
    }
  }
  CHECK(cues == Indices{40, 41});
}

TEST_CASE("a clock that runs by itself jumps at once to a player that it meets far off") {
  const double from = GENERATE(1.2, 30.2);
  const double alone = GENERATE(0.0, 5.2);
  const Player player = Player(any_step()).seek(from).play(alone + 1);
  FollowingGame game({.chart = chart_of_beats(100)});
  game.tells_speed = GENERATE(false, true);
  game.before_frame = [&] { game.reports = game.now >= alone; };
  game.run(player, 60);
  const long first = std::lround(std::ceil((from + alone) * 2));
  CHECK(game.indices(EventType::cue) == (alone > 0 ? counted(0, 10) : Indices{}) + counted(first, first + 1));
  CHECK(game.errors.back() < 0.01);
}

TEST_CASE("a position that is read during a mix, and catches up with the same time on it, is no jump") {
  constexpr int step_ms = 93;
  const int part_ms = GENERATE(0, 10);
  Client client = Client::offline({.chart = chart_of_beats(100)});
  Indices cues;
  for (int ms = 0; ms < 5200; ++ms) {
    const int mixed = ms - ms % step_ms;
    // Two mixes near cues take 4 ms, and show only a part of their step meanwhile.
    const bool is_mixing = (mixed == 44 * step_ms || mixed == 49 * step_ms) && ms - mixed < 4;
    const int shown = is_mixing ? mixed - step_ms + part_ms : mixed;
    client.follow({at_seconds(shown / 1000.0), 1.0}, FollowingGame::clock(mixed / 1000.0));
    for (const Event& event : client.poll(FollowingGame::clock(ms / 1000.0)).events) {
      CHECK(event.type != EventType::jump);
      if (event.type == EventType::cue) cues.push_back(static_cast<long>(event.index));
    }
  }
  CHECK(cues == counted(0, 10));
}
