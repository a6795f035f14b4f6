// The judge of presses with no chart, on the real client in virtual time.
#include <tactus/beat_judge.hpp>
#include <tactus/client.hpp>

#include <random>

#include "tests/judge/plays.hpp"

using namespace tactus;

namespace {

class BeatGame {
 public:
  explicit BeatGame(const OfflineOptions& options, Fraction division = {1, 1})
      : client(Client::offline(options)), judge(division) {
    run(0);
  }

  const Frame& run(double time) {
    const Frame& frame = client.poll(LocalTime{ms(time)});
    judge.update(frame);
    return frame;
  }
  std::optional<BeatJudgement> press(double time) {
    const Frame& frame = run(time);
    return judge.press(frame, client.song_time(frame.time));
  }
  /// Each press as its tick and its grade.
  std::string presses(const std::vector<double>& times) {
    std::string text;
    for (const double time : times) {
      const auto one = press(time);
      text += text.empty() ? "" : ", ";
      text +=
          one ? std::to_string(one->tick) + " " + std::string(one->repeated ? "again" : one->grade) : "none";
    }
    return text;
  }

  Client client;
  BeatJudge judge;
};

OfflineOptions song_of(const TempoMap& tempo = {}) {
  Chart chart{.notes = {tap(60'000)}};
  chart.tempo = tempo;
  return {.chart = shared(chart)};
}

}  // namespace

TEST_CASE("a press is graded against the nearest beat, with its signed error") {
  BeatGame game({.bpm = {120}});
  CHECK(game.press(460) == BeatJudgement{true, false, "great", ms(-40), 1, at(500), 500});
  CHECK(game.presses({1034, 1590, 2091, 4000}) == "2 perfect, 3 good, 4 miss, 8 perfect");
  CHECK(game.judge.score() == BeatScore{2600, 0.52, 1, 3, 4, 1, 0});
}

TEST_CASE("a tick is taken once, and a second press takes its points back") {
  BeatGame game({.bpm = {120}});
  CHECK(game.presses({500, 1000, 1050, 1100, 1300, 1500}) ==
        "1 perfect, 2 perfect, 2 again, 2 again, 3 miss, 3 again");
  CHECK(game.judge.score().points == 1000);
  game.judge.restart();
  CHECK(game.judge.score() == BeatScore{});
}

TEST_CASE("ticks that are closer than the windows still have every grade") {
  BeatGame game({.bpm = {120}}, {1, 4});
  CHECK(game.presses({150, 276, 425, 551}) == "1 perfect, 2 great, 3 good, 4 miss");
}

TEST_CASE("the beat judge follows pauses, tempo changes, speed and seeks") {
  BeatGame metronome({.bpm = {120}});
  CHECK(metronome.presses({480}) == "1 perfect");
  metronome.client.set_bpm({60});
  CHECK(metronome.presses({520, 1520}) == "1 again, 2 perfect");

  BeatGame game(song_of());
  CHECK(game.presses({490}) == "1 perfect");
  game.client.pause();
  CHECK(game.presses({1000}) == "none");
  game.client.play();
  CHECK(game.presses({1010, 1510}) == "1 again, 2 perfect");
  game.client.seek(at(700));
  CHECK(game.presses({1810}) == "2 perfect");
  game.client.send({"speed", {0.5}});
  CHECK(game.press(2860).value_or(BeatJudgement{}).error == ms(50));
}

TEST_CASE("the end of a loop and its beginning are one tick, which each pass has anew") {
  BeatGame game(song_of());
  game.client.send({"loop", {1.0, 2.0}});
  CHECK(game.presses({1000, 1500, 1980, 2020, 2500, 2980, 3020, 4000}) ==
        "2 perfect, 3 perfect, 4 perfect, 2 again, 3 perfect, 2 perfect, 2 again, 2 perfect");
}

TEST_CASE("ticks that a warp leaves out cannot be pressed") {
  BeatGame game(song_of(TempoMap(TempoPlan{.tempos = {{{0}, {120}}}, .warps = {{{1.5}, {3.5}}}})));
  CHECK(game.presses({740, 1000}) == "1 miss, 4 perfect");
}

TEST_CASE("a beat of live music that moves between two presses is still one beat") {
  BeatJudge judge;
  const auto press = [&](double time, double first_beat, std::uint32_t epoch) {
    const Frame frame{.state = State::locked,
                      .tempo = std::make_shared<const TempoMap>(Bpm{120}, Meter{}, at(first_beat))};
    return judge.press(frame, {at(time), epoch, 0, true}).value_or(BeatJudgement{});
  };
  CHECK(press(990, 0, 1).on_beat);
  CHECK(press(1040, 45, 2).repeated);
  CHECK(press(1545, 45, 2).on_beat);
  CHECK(press(1560, 550, 3).repeated);
}

TEST_CASE("mashing scores far below honest play") {
  const Fraction division = GENERATE(Fraction{1, 1}, Fraction{1, 2}, Fraction{1, 4});
  const double spacing = 500.0 / static_cast<double>(division.denominator);
  const auto points = [&](double period, double jitter, std::uint32_t seed) {
    std::mt19937 generator(seed);
    BeatGame game({.bpm = {120}}, division);
    for (int i = 1; i * period < 60'000; ++i)
      game.press(i * period + jitter * (static_cast<double>(generator() % 2001) / 1000 - 1));
    return static_cast<double>(game.judge.score().points);
  };
  const double honest = points(spacing, 30, 1);
  for (const double rate : {6.1, 8.3, 10.7, 15.3, 20.9}) {
    const double share = points(1000 / rate, 20, 2) / honest;
    const double per_tick = rate * spacing / 1000;
    CAPTURE(spacing, rate);
    CHECK(share < (per_tick >= 2 ? 0.05 : 0.6));
  }
}

TEST_CASE("a beat judge refuses a bad division or bad rules") {
  CHECK_THROWS_WITH(BeatJudge({1, 0}), mentions("'1/0' must be at least 1/192 of a beat"));
  CHECK_THROWS_WITH(BeatJudge({1, 1}, Rules{}), mentions("from 1 to 8 grades"));
}
