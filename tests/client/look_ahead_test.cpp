// What a frame says of the music to come, and the offline clock's loads and count-ins, in virtual time.
#include <tactus/client.hpp>
#include <tactus/motion.hpp>

#include "tests/chase/following_game.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

using Times = std::vector<double>;

/// Twenty beats at 120 BPM, each with a note and a cue.
struct TimedClock {
  explicit TimedClock(std::shared_ptr<const Chart> chart = chart_of_beats(20))
      : client(Client::offline({.chart = std::move(chart)})) {
    at(0);
  }

  const Frame& at(double seconds) {
    const Frame& frame = client.poll(FollowingGame::clock(seconds));
    for (const Event& event : frame.events) {
      if (event.type == EventType::cue) cues.push_back(to_seconds(event.position));
      if (event.type == EventType::beat) beats.push_back(to_seconds(event.position));
    }
    return frame;
  }
  std::string answer(Ticket ticket) { return client.reply(ticket).value().text; }

  Client client;
  Times cues;
  Times beats;
};

template <class Item>
Times times_of(const Upcoming<Item>& items) {
  Times times;
  for (const Item& item : items) times.push_back(to_seconds(item.time));
  return times;
}

std::shared_ptr<const Chart> tempo_only(std::optional<Duration> length) { return chart_of_beats(0, length); }

}  // namespace

TEST_CASE("a tempo with no notes runs for the song's length, or on and on") {
  TimedClock endless(tempo_only({}));
  CHECK(endless.at(600).state == State::playing);
  CHECK(!endless.at(600).length);
  TimedClock known(tempo_only(180s));
  CHECK(known.at(179.9).length == 180s);
  CHECK(known.at(180.1).state == State::stopped);
  CHECK(known.beats.size() == 360);
}

TEST_CASE_METHOD(TimedClock, "upcoming notes and cues, and the distances to them, go round a loop") {
  client.send({"loop", {2, 4}});
  const Frame& frame = at(3.8);
  CHECK(frame.loop == Loop{at_seconds(2), at_seconds(4)});
  CHECK(times_of(frame.upcoming_notes(1s)) == Times{2, 2.5});
  CHECK(times_of(frame.upcoming_cues(Beats{2})) == Times{2, 2.5});
  CHECK(frame.time_until(at_seconds(2.5)) == 700ms);
  CHECK(frame.beats_until(at_seconds(2)).value == Approx(0.4));
  CHECK(Approach().progress(frame, at_seconds(2)) == Approx(0.8));
  CHECK(frame.due_at(at_seconds(2)) == FollowingGame::clock(4));
  CHECK(!frame.due_at(at_seconds(5)));

  const auto twice = frame.upcoming_notes(2300ms);
  CHECK(times_of(twice) == Times{2, 2.5, 3, 3.5, 2});
  CHECK(twice.distance(4).time == 2200ms);
  CHECK(twice.distance(4).after_jump);
}

TEST_CASE_METHOD(TimedClock, "they go through a seek that waits, until that one command is cancelled") {
  at(1.2);
  const Ticket seek = client.seek(at_seconds(8), At::bar);
  client.send({"cue", {"stays"}, At::bar});
  CHECK(times_of(at(1.3).upcoming_notes(1300ms)) == Times{1.5, 8, 8.5});
  CHECK(at(1.3).due_at(Beats{17}) == FollowingGame::clock(2.5));
  CHECK(answer(client.cancel(seek)).empty());
  CHECK_THAT(answer(client.cancel(seek)), mentions("cancel"));
  CHECK(times_of(at(1.3).upcoming_notes(1300ms)) == Times{1.5, 2, 2.5});
  at(2.1);
  CHECK(cues == Times{0, 0.5, 1, 1.5, 2, 2});
}

TEST_CASE("whatever waits, each note that was said to come is played at the time that was said") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 200; ++round) {
    INFO("round " << round);
    TimedClock clock;
    const auto any = [&](int count) { return static_cast<double>(random() % count); };
    const double now = 0.01 + any(400) / 100;
    clock.at(now);
    for (int order = 0; order < 2; ++order) {
      const double place = any(24) / 4;
      const std::array<Command, 4> commands{{{"seek", {place}},
                                             {"loop", {place, place + 0.5 + any(4)}},
                                             {"speed", {0.5 + any(4) / 2}},
                                             {"pause"}}};
      Command command = commands.at(random() % commands.size());
      command.at = static_cast<At>(random() % 3);
      clock.client.send(command);
    }
    const Frame& frame = clock.at(now + 0.001);
    if (frame.state != State::playing) continue;
    const Times said = times_of(frame.upcoming_cues(2s));
    const auto due = said.empty() ? std::nullopt : frame.due_at(at_seconds(said[0]));
    clock.cues.clear();
    if (due) {
      const double seconds = to_seconds(*due - FollowingGame::clock(0));
      clock.at(seconds - 1e-6);
      CHECK(clock.cues.empty());
      clock.at(seconds + 1e-6);
      CHECK(clock.cues.size() == 1);
    }
    clock.at(now + 5);
    if (clock.at(now + 5).state == State::paused) continue;
    clock.cues.resize(said.size(), -1);
    CHECK(clock.cues == said);
  }
}

TEST_CASE("a note's distance on the screen has the chart's changes of scroll and speed") {
  Chart chart = *chart_of_beats(20);
  chart.scrolls = {{at_seconds(1), 2}};
  chart.speeds = {{at_seconds(3), 0.5, {}}};
  TimedClock clock(std::make_shared<const Chart>(chart));
  CHECK(clock.at(0.5).distance_to(at_seconds(2)).scroll.value == Approx(1 + 2 * 2));
  CHECK(clock.at(3.5).distance_to(at_seconds(4.5)).scroll.value == Approx(2 * 2 * 0.5));
}

TEST_CASE_METHOD(TimedClock, "resuming counts in with beats, and gives no cue twice") {
  at(3.2);
  client.pause();
  at(5);
  beats.clear();
  client.count_in(1);
  const Frame& frame = at(5.1);
  CHECK(frame.counts_in_to == at_seconds(3.2));
  CHECK(times_of(frame.upcoming_notes(2s)) == Times{3.5});
  CHECK(!at(7.2).counts_in_to);
  CHECK(beats == Times{1.5, 2, 2.5, 3, 3.5});
  CHECK(cues == Times{0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5});
}

TEST_CASE_METHOD(TimedClock, "a chart is loaded on the bar, at a start and with a count-in") {
  const auto next = chart_of_beats(40);
  CHECK_THAT(answer(client.load(next, {.start = at_seconds(99)})), mentions("cannot start at 99"));
  at(1.2);
  CHECK(answer(client.load(next, {.start = at_seconds(16), .count_in = 2}, At::bar)).empty());
  CHECK(at(1.9).chart != next);
  cues.clear();
  CHECK(at(2).position == at_seconds(12));
  CHECK(at(6.6).chart == next);
  CHECK(cues == Times{16, 16.5});
}
