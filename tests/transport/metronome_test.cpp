// Changes of tempo, taps and corrections.
#include <tactus/error.hpp>

#include "tests/support/property.hpp"
#include "tests/transport/deck.hpp"

using namespace tactus;
using namespace tactus::test;

TEST_CASE("the metronome changes tempo with no jump in phase") {
  Deck deck(metronome());
  deck.until(1400ms);
  SECTION("at once") {
    deck.send({"bpm", {120}});
    CHECK(deck.until(2250ms) == "2 3");
    CHECK(deck.last_beat_time() == 2250ms);
  }
  SECTION("on the bar") {
    deck.send({"bpm", {120}, At::bar});
    CHECK(deck.until(4500ms) == "2 3 4 |1 5");
    CHECK(deck.last_beat_time() == 4500ms);
  }
  SECTION("and keeps it through a stop") {
    deck.send({"bpm", {120}});
    deck.send({"stop"});
    deck.until(2s);
    deck.send({"play"});
    CHECK(deck.until(2600ms) == "0>0 playing 0 |0 1");
  }
  SECTION("and its metre at the next bar") {
    deck.send({"meter", {"3/8"}});
    CHECK(deck.until(5500ms) == "2 3 4 |1 5 6 7 |2");
  }
}

TEST_CASE("taps bring the metronome onto their tempo and phase, with no tick lost or doubled") {
  check_property(
      [] {
        Deck deck(metronome());
        const Duration period = any_int(250, 1500) * 1ms;
        const Duration first = any_int(0, 2000) * 1ms;
        for (int tap = 0; tap < 6; ++tap) {
          deck.until(first + tap * period);
          deck.send({"tap"});
        }
        deck.until(first + 9 * period + 50ms);
        RC_ASSERT(std::chrono::abs(deck.last_beat_time() - (first + 9 * period)).count() < 1000);
        for (int i = 1; i < std::ssize(deck.beats); ++i) {
          RC_ASSERT(deck.beats[i].event.index == i);
          RC_ASSERT((deck.beats[i].time - deck.beats[i - 1].time > 80ms));
        }
      },
      50);
}

TEST_CASE("nudges add up, and the metronome loses no tick and keeps its tempo") {
  check_property(
      [] {
        Deck deck(metronome(), {.speed = any_int(1, 2) * 1.0});
        Duration now{};
        Duration total{};
        for (int left = any_int(1, 12); left > 0; --left) {
          deck.until(now += any_int(0, 1) * any_int(0, 900) * 1ms);
          const int milliseconds = any_int(-250, 250);
          RC_ASSERT(deck.send({"nudge", {milliseconds}}));
          total += milliseconds * 1ms;
        }
        deck.until(now + 15s);
        const Duration unnudged =
            from_seconds(static_cast<double>(deck.beats.size() - 1) / deck.newest().speed);
        RC_ASSERT(std::chrono::abs(deck.last_beat_time() - unnudged - total).count() < 1000);
        for (int i = 0; i < std::ssize(deck.beats); ++i) RC_ASSERT(deck.beats[i].event.index == i);
      },
      50);
}

TEST_CASE("the metronome takes an operator's corrections") {
  Deck deck(metronome());
  const auto correct = [&](const Command& command) { REQUIRE(deck.send(command)); };
  SECTION("downbeat, a little early") {
    deck.until(1800ms);
    correct({"downbeat"});
    CHECK(deck.until(6500ms) == "2 |1 3 4 5 6 |2");
  }
  SECTION("downbeat, a little late and with a bar's length") {
    deck.until(2450ms);
    correct({"downbeat", {3}});
    CHECK(deck.until(8500ms) == "3 4 5 |2 6 7 8 |3");
  }
  SECTION("double and halve") {
    deck.until(900ms);
    correct({"double"});
    CHECK(deck.until(2400ms) == "1 2 3");
    correct({"halve"});
    CHECK(deck.until(4s) == "4 |1 5");
    CHECK(deck.last_beat_time() == 3500ms);
  }
  SECTION("refusals") {
    CHECK(!deck.send({"shift"}));
    CHECK_THROWS_WITH(deck.send({"nudge", {251}}), mentions("250"));
    deck.send({"bpm", {501}});
    CHECK_THROWS_WITH(deck.send({"double"}), mentions("1000"));
    deck.send({"pause"});
    CHECK_THROWS_WITH(deck.send({"downbeat"}), mentions("running"));
    CHECK_THROWS_WITH(Deck().send({"nudge", {1}}), mentions("metronome"));
  }
}

TEST_CASE("a bounce is no tap, and a long gap starts a new run") {
  TapTempo taps;
  CHECK(!taps.tap(StreamTime{0ms}));
  CHECK(!taps.tap(StreamTime{20ms}));
  CHECK(taps.tap(StreamTime{500ms}).value().period == 500ms);
  CHECK(!taps.tap(StreamTime{9s}));
  CHECK(taps.tap(StreamTime{9400ms}).value().period == 400ms);
}
