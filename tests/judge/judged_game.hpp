// A game loop with a judge, on the real client in virtual time.
#pragma once

#include <tactus/client.hpp>

#include <algorithm>

#include "lib/import/formats.hpp"
#include "tests/judge/plays.hpp"

namespace tactus {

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
  Rewind rewind = Rewind::keep;

  Judge play() const {
    const auto clock = [](double time) { return LocalTime{std::chrono::hours{1} + ms(time)}; };
    Client client = Client::offline({.chart = chart});
    client.set_offsets(offsets);
    Judge judge(rules);
    judge.set_rewind(rewind);
    auto key = keys.begin();
    auto order = orders.begin();
    for (double now = 0;;) {
      const Frame& frame = client.poll(clock(now));
      if (!keys_first) judge.update(frame);
      for (; key != keys.end() && key->time <= now; ++key)
        judge.input(key->lane, key->down, client.song_time(clock(key->time)));
      if (keys_first) judge.update(frame);
      if (const Score score = judge.score(); score.points > score.max_points) FAIL("past the maximum");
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

inline JudgedGame game_of(std::vector<Note> notes) {
  JudgedGame game{.chart = chart_of(std::move(notes))};
  game.frame_length = GENERATE(1000.0 / 144, 200.0);
  game.keys_first = GENERATE(true, false);
  return game;
}

inline std::vector<KeyPress> taps_at(const std::vector<double>& times) {
  std::vector<KeyPress> keys;
  for (const double time : times) keys.insert(keys.end(), {{time, true}, {time + 5, false}});
  return keys;
}

}  // namespace tactus
