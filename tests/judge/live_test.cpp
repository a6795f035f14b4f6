// The judge in a game loop, on the real client in virtual time.
#include <tactus/client.hpp>

#include <algorithm>
#include <random>

#include "lib/import/formats.hpp"
#include "tests/judge/plays.hpp"

using namespace tactus;

namespace {

struct KeyPress {
  double time;
  bool down = true;
  int lane = 0;
};

struct TimedCommand {
  double time;
  Command command;
};

/// Times are on the game's clock, from its first poll.
struct JudgedGame {
  std::shared_ptr<const Chart> chart;
  std::vector<KeyPress> keys;
  std::vector<TimedCommand> orders;
  double length = 5000;
  double frame_length = 10;
  bool keys_first = true;
  Offsets offsets;
  Rules rules = rules_named("classic");

  Judge play() const {
    const auto clock = [](double time) { return LocalTime{std::chrono::hours{1} + ms(time)}; };
    Client client = Client::offline({.chart = chart});
    client.set_offsets(offsets);
    Judge judge(rules);
    auto key = keys.begin();
    auto order = orders.begin();
    for (double now = 0;;) {
      const Frame& frame = client.poll(clock(now));
      if (!keys_first) judge.update(frame);
      for (; key != keys.end() && key->time <= now; ++key)
        judge.input(key->lane, key->down, client.song_time(clock(key->time)));
      if (keys_first) judge.update(frame);
      if (now == length) {
        judge.update(client.poll(clock(now)));
        return judge;
      }
      for (; order != orders.end() && order->time <= now; ++order) client.send(order->command);
      now = std::min({now + frame_length, length, order == orders.end() ? length : order->time});
    }
  }

  Judge replay(const Judge& live) const {
    return judge_replay(chart, rules, importing::read_replay(write_replay(live.replay())));
  }

  /// The grades, which its replay must give too.
  std::string grades() const {
    const Judge live = play();
    CHECK(grades_of(replay(live)) == grades_of(live));
    CHECK(replay(live).score() == live.score());
    return grades_of(live);
  }
};

JudgedGame game_of(std::vector<Note> notes) {
  JudgedGame game{.chart = chart_of(std::move(notes))};
  game.frame_length = GENERATE(1000.0 / 144, 200.0);
  game.keys_first = GENERATE(true, false);
  return game;
}

std::vector<KeyPress> taps_at(const std::vector<double>& times) {
  std::vector<KeyPress> keys;
  for (const double time : times) keys.insert(keys.end(), {{time, true}, {time + 5, false}});
  return keys;
}

/// Notes of every kind, keys pressed at random, and the transport used meanwhile.
template <class Any>
JudgedGame random_game(Any any) {
  Chart chart{.lanes = 3, .notes = {tap(9000)}};
  for (int i = any(1, 60); i > 0; --i) {
    const int time = 50 * any(0, 80);
    chart.notes.push_back({at(time), {}, any(0, 2), static_cast<NoteKind>(any(0, 3))});
    if (chart.notes.back().kind != NoteKind::tap) chart.notes.back().end = at(time + 50 * any(0, 16));
  }
  JudgedGame game{.chart = shared(chart), .rules = built_in_rules()[any(0, 5)]};
  std::array<bool, 3> down{};
  for (int time = any(0, 99); time < 5000; time += any(1, 99)) {
    const int lane = any(0, 2);
    down[lane] = !down[lane];
    game.keys.push_back({time + 0.3, down[lane], lane});
  }
  const std::vector<Command> commands{
      {"pause"},        {"play"}, {"seek", {0.05 * any(0, 60)}}, {"loop", {1.0, 1.7}}, {"speed", {0.5}},
      {"speed", {2.0}}, {"reset"}};
  for (int time = any(300, 3000); time < 5000; time += any(1, 1500))
    game.orders.push_back({1.0 * time, commands[any(0, 6)]});
  return game;
}

std::vector<Judgement> decided(const Judge& judge) {
  std::vector<Judgement> all(judge.judgements().begin(), judge.judgements().end());
  std::erase_if(all, [](const Judgement& judgement) { return judgement.outcome == Outcome::pending; });
  return all;
}

}  // namespace

TEST_CASE("a game's presses are judged at their own times, and its replay is plain") {
  JudgedGame game = game_of({tap(0), tap(1000), tap(2000)});
  game.keys = taps_at({10, 1080});
  CHECK(game.grades() == "perfect good miss");
  CHECK(write_replay(game.play().replay()) ==
        "time,lane,action\n0.01,0,press\n0.015,0,release\n1.08,0,press\n1.085,0,release\n");
}

TEST_CASE("a pause takes no notes and misses none") {
  JudgedGame game = game_of({tap(1000), tap(2000)});
  game.orders = {{980, {"pause"}}, {2980, {"play"}}};
  game.keys = taps_at({1500, 3050, 4000});
  CHECK(game.grades() == "great perfect");
}

TEST_CASE("a hold lasts through a pause if its key is down again") {
  JudgedGame game = game_of({hold(500, 2000)});
  game.orders = {{1000, {"pause"}}, {2000, {"play"}}};
  game.keys = {{500, true}, {1200, false}, {1900, true}, {3000, false}};
  CHECK(game.grades() == "perfect");
  game.orders.back().time = 1910;
  game.keys.back().time = 2910;
  CHECK(game.grades() == "perfect");
  game.keys = {{500, true}, {1200, false}};
  CHECK(game.grades() == "miss");
}

TEST_CASE("a seek skips notes without missing them, and brings them back") {
  JudgedGame game = game_of({tap(500), tap(1500), tap(2500), tap(3500)});
  game.orders = {{1000, {"seek", {3.0}}}, {2000, {"seek", {0.0}}}};
  game.keys = taps_at({500, 1550, 2580});
  game.length = 3000;
  CHECK(game.grades() == "perfect great good");
}

TEST_CASE("presses reach across the seam of a loop") {
  JudgedGame game = game_of({tap(1000), tap(1980, 1), tap(2000)});
  game.orders = {{500, {"loop", {1.0, 2.0}}}};
  game.keys = {{1000}, {1100, false}, {1950}, {2030, true, 1}, {2100, false}, {2110, false, 1}, {3010}};
  game.length = 3500;
  CHECK(game.grades() == "perfect great great miss perfect");
  CHECK(game.play().judgements()[2].error == ms(-50));
}

TEST_CASE("a hold that a loop cuts short is kept") {
  JudgedGame game = game_of({hold(1500, 2500)});
  game.orders = {{500, {"loop", {1.0, 2.0}}}};
  game.keys = {{1500}, {2200, false}, {2500}, {2600, false}};
  game.length = 3200;
  CHECK(game.grades() == "perfect miss");
}

TEST_CASE("windows are real time at any practice speed") {
  JudgedGame game = game_of({hold(500, 1500), tap(2000)});
  game.orders = {{1000, {"speed", {0.5}}}};
  game.keys = {{500}, {2030, false}, {3060}};
  CHECK(game.grades() == "perfect great");
  CHECK(game.play().judgements()[1].error == ms(60));
}

TEST_CASE("a stopped song keeps its result, and playing again starts afresh") {
  JudgedGame game = game_of({tap(500), tap(1500)});
  game.orders = {{1000, {"stop"}}};
  game.keys = taps_at({500, 2550});
  CHECK(game.grades() == "perfect");
  game.orders.push_back({2000, {"play"}});
  game.length = 3000;
  CHECK(game.grades() == "great");
}

TEST_CASE("a press on the heard note has no error, whichever offset is set") {
  JudgedGame game = game_of({tap(1500), tap(2500)});
  const double offset = GENERATE(-1000, -40, 40, 1000);
  const auto field = GENERATE(&Offsets::audio, &Offsets::input, &Offsets::song, &Offsets::visual);
  game.offsets.*field = ms(offset);
  const double lag = field == &Offsets::visual ? 0 : offset;
  game.keys = taps_at({1500 + lag, 2500 + lag});
  game.length = 8000;
  CHECK(game.grades() == "perfect perfect");
  CHECK(game.play().score().mean_error == Duration{});
}

TEST_CASE("drawing can ask what became of a note on this pass") {
  const auto chart = chart_of({tap(500), tap(1500), tap(90'000)});
  Judge judge(chart);
  judge.press(0, at(500));
  judge.advance(at(2000));
  CHECK(judge.outcome_of(chart->notes[0]) == Outcome::hit);
  CHECK(judge.outcome_of(chart->notes[1]) == Outcome::miss);
  CHECK(judge.outcome_of(chart->notes[2]) == Outcome::pending);
  judge.jump(at(2000), at(0));
  CHECK(judge.outcome_of(chart->notes[0]) == Outcome::pending);
}

TEST_CASE("any play has one result: at any frame rate, and from its replay") {
  for (std::uint32_t seed = 0; seed < 500; ++seed) {
    std::mt19937 generator(seed);
    const auto any = [&](int low, int high) {
      return low + static_cast<int>(generator() % (high - low + 1));
    };
    JudgedGame game = random_game(any);
    const Judge smooth = game.play();
    game.frame_length = any(1, 250);
    game.keys_first = any(0, 1) == 0;
    const Judge other = game.play();
    CAPTURE(seed, game.frame_length, game.keys_first);
    REQUIRE(grades_of(other) == grades_of(smooth));
    REQUIRE(other.score().max_combo == smooth.score().max_combo);

    game.offsets.input = ms(any(-300, 300));
    const Judge offset = game.play();
    for (const Judge* live : {&other, &offset}) {
      const Judge replayed = game.replay(*live);
      REQUIRE(replayed.score() == live->score());
      REQUIRE(decided(replayed) == decided(*live));
    }
  }
}
