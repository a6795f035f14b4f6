// Notes that come round again: rewinds, retries, loops and count-ins.
#include "tests/judge/judged_game.hpp"

using namespace tactus;

namespace {

/// From `first` to `last`, as the notes are.
std::vector<double> every_half_second(int first, int last) {
  std::vector<double> times;
  for (int time = first; time <= last; time += 500) times.push_back(time);
  return times;
}

void add_taps(JudgedGame& game, const std::vector<double>& times) {
  for (const KeyPress& key : taps_at(times)) game.keys.push_back(key);
}

/// Twenty notes. Ten are hit, and a pause menu goes back over the last four, which come again from 6250.
JudgedGame rewound_game() {
  std::vector<Note> notes;
  for (const double time : every_half_second(500, 10'000)) notes.push_back(tap(time));
  JudgedGame game = game_of(notes);
  game.keys = taps_at(every_half_second(500, 5000));
  game.orders = {{5250, {"pause"}}, {5500, {"seek", {3.25}}}, {6000, {"play"}}};
  game.length = 13'200;
  return game;
}

/// The score, which its replay must give too.
Score score_of(const JudgedGame& game) {
  const Judge live = game.play();
  CHECK(game.replay(live).score() == live.score());
  return live.score();
}

}  // namespace

TEST_CASE("a rewind keeps what was judged, whether it is pressed again or not") {
  JudgedGame game = rewound_game();
  if (GENERATE(true, false)) add_taps(game, every_half_second(6300, 7800));
  add_taps(game, every_half_second(8250, 12'750));
  const Score score = score_of(game);
  CHECK(score.max_points == 20'000);
  CHECK(score.points == 20'000);
  CHECK(score.misses == 0);
  CHECK(score.max_combo == 20);
  CHECK(game.play().judgements().size() == 20);
}

TEST_CASE("a rewind can judge anew, each result in place of the old") {
  JudgedGame game = rewound_game();
  game.rewind = Rewind::rejudge;
  SECTION("all perfect again") {
    add_taps(game, every_half_second(6250, 12'750));
    CHECK(score_of(game).points == 20'000);
    CHECK(score_of(game).max_combo == 20);
  }
  SECTION("three greats and a miss") {
    add_taps(game, every_half_second(6300, 7300));
    add_taps(game, every_half_second(8250, 12'750));
    const Score score = score_of(game);
    CHECK(score.points == 17'500);
    CHECK(score.misses == 1);
    CHECK(score.late == 3);
    CHECK(score.accuracy == 0.875);
  }
}

TEST_CASE("a note whose window is open at a rewind comes again, and an early hit stands") {
  JudgedGame game = game_of({tap(950), tap(1000, 1)});
  game.orders = {{980, {"pause"}}, {1200, {"seek", {0.5}}}, {1500, {"play"}}};
  game.keys = {{960, true, 1}, {1950}};
  CHECK(game.grades() == "great perfect");
  CHECK(score_of(game).misses == 0);
}

TEST_CASE("a press on a kept note does not spend the next one") {
  JudgedGame game = game_of({tap(1000), tap(1100)});
  game.orders = {{1020, {"seek", {0.5}}}};
  game.keys = taps_at({1000, 1520, 1620});
  CHECK(game.grades() == "perfect perfect");
}

TEST_CASE("a hold that was held up to a rewind is kept") {
  JudgedGame game = game_of({hold(1000, 2000)});
  game.rules = GENERATE(rules_named("classic"), rules_named("itg"));
  game.orders = {
      {GENERATE(1500.0, 2020.0), {"pause"}}, {2400, {"seek", {GENERATE(0.5, 1.2)}}}, {2600, {"play"}}};
  game.keys = {{1000}, {2900, false}};
  const Score score = score_of(game);
  CHECK(score.points == score.max_points);
  CHECK(score.held == 1);
}

TEST_CASE("a mine past the place that a seek left does not go off") {
  JudgedGame game = game_of({mine(1030), tap(3000)});
  game.orders = {{1000, {"seek", {2.0}}}};
  game.keys = {{900}};
  CHECK(game.grades() == "miss");
}

TEST_CASE("a correction of the clock loses no note and doubles none") {
  JudgedGame game = game_of({tap(1000), tap(1500)});
  game.rewind = GENERATE(Rewind::keep, Rewind::rejudge);
  game.orders = {{1020, {"seek", {0.97}}}};
  game.keys = taps_at({GENERATE(1000.0, 1030.0), 1550});
  CHECK(game.grades() == "perfect perfect");
}

TEST_CASE("a loop grades each pass, and scores each note's latest") {
  JudgedGame game = game_of({tap(250), tap(750)});
  game.orders = {{100, {"loop", {0.0, 1.0}}}};
  game.keys = taps_at({250, 1250, 1750, 2250, 2750, 3300, 3750});
  game.length = 4000;
  CHECK(game.grades() == "perfect miss perfect perfect perfect perfect great perfect");
  const Score score = score_of(game);
  CHECK(score.points == 1500);
  CHECK(score.misses == 0);
  CHECK(score.max_combo == 2);
}

TEST_CASE("every way to retry gives the same attempt") {
  JudgedGame game = game_of({tap(500), tap(1000), tap(1500)});
  game.keys = taps_at({500, 1000, 2550});
  game.length = 3300;
  game.orders = {{1200, {"stop"}}, {2000, {"play"}}};
  const Judge stopped = game.play();
  CHECK(grades_of(stopped) == "great miss");
  game.orders = GENERATE(values<std::vector<TimedCommand>>({
      {{2000, {"reset"}}},
      {{2000, {"seek", {0.0}}}},
      {{2046, {"seek", {0.046}}}},
      {{1200, {"pause"}}, {1500, {"reset"}}, {2000, {"play"}}},
      {{0, {"stop"}}, {0, {"play", {"count-in=1"}}}},
  }));
  CHECK(grades_of(game.play()) == grades_of(stopped));
  CHECK(score_of(game) == stopped.score());
}

TEST_CASE("a count-in judges nothing, even from before the song's start") {
  JudgedGame game = game_of({tap(500), tap(1000), mine(1200), tap(1500), tap(2000)});
  game.rewind = GENERATE(Rewind::keep, Rewind::rejudge);
  game.orders = {{1400, {"pause"}}, {2000, {"play", {"count-in=1"}}}};
  game.keys = {{550}, {600, false}, {3000}, {3800, false}, {3980}, {4000, false}, {4500}};
  CHECK(game.grades() == "great miss safe perfect perfect");
  CHECK(score_of(game).points == 2500);
}

TEST_CASE("a count-in can begin an attempt part of the way in") {
  JudgedGame game = game_of({tap(500), tap(1000), tap(1500)});
  game.orders = {{100, {"stop"}}, {200, {"seek", {1.5}}}, {1000, {"play", {"count-in=1"}}}};
  game.keys = taps_at({2000, 2500});
  CHECK(game.grades() == "miss");
}

TEST_CASE("a note that is drawn beyond a jump is pending, unless it keeps its result") {
  const auto chart = chart_of({tap(500), tap(1000), tap(4000)});
  const bool loops = GENERATE(false, true);
  const Rewind rewind = GENERATE(Rewind::keep, Rewind::rejudge);
  Client client = Client::offline({.chart = chart});
  Judge judge;
  judge.set_rewind(rewind);
  judge.update(client.poll(LocalTime{}));
  judge.update(client.poll(LocalTime{ms(600)}));
  judge.press(0, client.song_time(LocalTime{ms(500)}));
  client.send(loops ? Command{"loop", {0.5, 2}} : Command{"seek", {0.5}, At::bar});
  judge.update(client.poll(LocalTime{ms(610)}));
  CHECK(judge.outcome_of(chart->notes[0]) == Outcome::hit);
  judge.update(client.poll(LocalTime{ms(1800)}));
  CHECK(judge.outcome_of(chart->notes[0]) ==
        (loops || rewind == Rewind::rejudge ? Outcome::pending : Outcome::hit));
}

TEST_CASE("drawing sees the results that stand") {
  const auto chart = chart_of({tap(500), tap(1000)});
  Judge judge(chart);
  judge.press(0, at(500));
  judge.seek(at(700), at(200));
  CHECK(judge.outcome_of(chart->notes[0]) == Outcome::hit);
  CHECK(judge.outcome_of(chart->notes[1]) == Outcome::pending);
  judge.set_rewind(Rewind::rejudge);
  judge.seek(at(300), at(200));
  CHECK(judge.outcome_of(chart->notes[0]) == Outcome::pending);
  judge.count_in(at(200), at(700));
  CHECK(judge.outcome_of(chart->notes[0]) == Outcome::hit);
}

TEST_CASE("a plain jump serves a rewind and a loop alike") {
  Judge judge(chart_of({tap(500), tap(1000)}));
  judge.press(0, at(550));
  judge.press(0, at(1000));
  judge.jump(at(1200), at(200));
  judge.press(0, at(500));
  judge.finish();
  CHECK(grades_of(judge) == "great perfect perfect");
  CHECK(judge.score().points == 2000);
}

TEST_CASE("the jumps of a replay of version 1 still add up, and are written as they were") {
  const std::string text = "time,lane,action,value\n1,0,press,\n2,,jump,0.5\n1,0,press,\n2,,jump,0\n";
  const Judge judge =
      judge_replay(chart_of({tap(1000)}), rules_named("classic"), importing::read_replay(text));
  CHECK(grades_of(judge) == "perfect perfect miss");
  CHECK(judge.score().points == 2000);
  CHECK(judge.score().max_combo == 2);
  CHECK(write_replay(judge.replay()) == text);
}
