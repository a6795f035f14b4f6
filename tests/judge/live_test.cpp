// The judge in a game loop, on the real client in virtual time.
#include <tactus/client.hpp>

#include <algorithm>
#include <map>
#include <random>

#include "tests/judge/judged_game.hpp"

using namespace tactus;

namespace {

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
  for (TimedCommand& order : game.orders) {
    if (order.command.verb == "play" && any(0, 1) == 0) order.command.arguments = {"count-in=1"};
  }
  game.rewind = any(0, 1) == 0 ? Rewind::keep : Rewind::rejudge;
  return game;
}

std::vector<Judgement> decided(const Judge& judge) {
  std::vector<Judgement> all(judge.judgements().begin(), judge.judgements().end());
  std::erase_if(all, [](const Judgement& judgement) { return judgement.outcome == Outcome::pending; });
  return all;
}

/// The score is that of each note's latest result, and of nothing else.
void check_totals(const Judge& judge) {
  std::map<std::uint32_t, Judgement> latest;
  for (const Judgement& judgement : decided(judge)) latest[judgement.index] = judgement;
  const Rules& rules = judge.rules();
  std::int64_t points = 0;
  int misses = 0;
  for (const auto& [index, one] : latest) {
    if (one.outcome == Outcome::holding && rules.holds != Rules::Holds::keep) continue;
    const auto grade = std::ranges::find(rules.grades, one.grade, &Grade::name);
    if (grade != rules.grades.end()) points += grade->score;
    if (one.outcome == Outcome::hit && one.note.end) points += rules.held_score;
    if (one.outcome == Outcome::exploded) points += rules.mine_score;
    if (one.outcome == Outcome::miss) ++misses;
  }
  const Score score = judge.score();
  REQUIRE(score.points == points + std::int64_t{misses} * rules.miss_score);
  REQUIRE(score.misses == misses);
  REQUIRE(score.points <= score.max_points);
  REQUIRE(score.max_combo <= std::ssize(latest));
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
  game.orders = {{1000, {"seek", {3.0}}}, {2000, {"seek", {1.0}}}};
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
      check_totals(*live);
    }
  }
}
