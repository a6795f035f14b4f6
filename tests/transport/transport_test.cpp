#include "lib/transport/transport.hpp"

#include <tactus/error.hpp>

#include "lib/timeline/event_cursor.hpp"
#include "tests/support/property.hpp"
#include "tests/support/transcript.hpp"

using namespace tactus;
using namespace std::chrono_literals;

namespace {

/// Twelve seconds at 60 BPM, so that beats and seconds agree.
Song song(Chart chart = {.tempo = TempoMap(Bpm{60})}, Duration length = 12s) {
  return Song::of(std::make_shared<const Chart>(std::move(chart)), length);
}
Chart charted(TempoMap map) {
  return {.tempo = std::move(map), .has_tempo = true, .notes = {{at_seconds(1)}}};
}
Song metronome() { return Song::metronome({60}, {}); }

/// A transport with a daemon's lead, and a cursor that listens to it. Its song starts at time 0.
class Deck {
 public:
  explicit Deck(Song first = song(), const TransportSettings& settings = {})
      : transport(schedule, settings, std::move(first), horizon) {
    cursor_.start(schedule.history(), DaemonTime{horizon.now.time_since_epoch()});
  }

  /// What is heard from the last call up to `time`.
  std::string until(Duration time) {
    std::string transcript;
    do {
      horizon.now = std::min(horizon.now + 10ms, StreamTime{time});
      transport.advance(horizon);
      while (const auto due = cursor_.next(schedule.history(), schedule.clock().forward(horizon.now))) {
        append(transcript, due->event);
        if (due->event.type == EventType::beat) beats.push_back(*due);
      }
    } while (horizon.now < StreamTime{time});
    return transcript;
  }

  void send(const Command& command) { REQUIRE(transport.obey(command, horizon)); }
  const Timeline& newest() const { return schedule.newest(); }
  Duration last_beat_time() const { return beats.back().time.time_since_epoch(); }

  Horizon horizon{StreamTime{-100ms}, 20ms, 100ms};
  Schedule schedule;
  Transport transport;
  std::vector<DueEvent> beats;

 private:
  EventCursor cursor_;
};

}  // namespace

TEST_CASE_METHOD(Deck, "a song plays to its end, stops, and plays again from the top") {
  CHECK(until(20s) == "playing 0 |0 1 2 3 4 |1 5 6 7 8 |2 9 10 11 end stopped");
  CHECK(newest().since == DaemonTime{12s});
  send({"play"});
  CHECK(until(21100ms) == "12>0 playing 0 |0 1");
  CHECK(last_beat_time() == 21100ms);
}

TEST_CASE_METHOD(Deck, "each verb, at once") {
  until(1500ms);
  SECTION("pause acts at the next buffer, and play after the lead") {
    send({"pause"});
    CHECK(until(5s) == "paused");
    CHECK(newest().start == Position{1520ms});
    send({"play"});
    CHECK(until(6s) == "playing 2");
    CHECK(last_beat_time() == 5580ms);
  }
  SECTION("play while playing does nothing") {
    send({"play"});
    CHECK(newest().epoch == 1);
  }
  SECTION("stop") {
    send({"stop"});
    CHECK(until(5s) == "1.52>0 stopped");
    send({"seek", {3}});
    CHECK(until(6s) == "0>3 paused");
  }
  SECTION("reset") {
    send({"reset"});
    CHECK(until(2600ms) == "1.6>0 0 |0 1");
  }
  SECTION("seek, by a number as text") {
    send({"seek", {"7.5"}});
    CHECK(until(2100ms) == "1.6>7.5 8 |2");
  }
  SECTION("speed") {
    send({"speed", {2}});
    CHECK(until(2300ms) == "2 3");
    CHECK(last_beat_time() == 2300ms);
    CHECK(beats.back().event.bpm == Bpm{120});
  }
  SECTION("loop a range, and leave it") {
    send({"loop", {1, 3}});
    CHECK(until(5500ms) == "2 3>1 1 2 3>1 1");
    send({"loop", {"off"}});
    CHECK(until(7s) == "2 3");
  }
  SECTION("loop a range that has passed") {
    send({"loop", {0, 1}});
    CHECK(until(2600ms) == "1.6>0 0 |0 1>0 0 |0");
  }
  SECTION("loop the song") {
    send({"loop"});
    until(11500ms);
    CHECK(until(13s) == "12>0 0 |0 1");
  }
  SECTION("bpm gives a song with no notes another grid") {
    send({"bpm", {120}});
    CHECK(until(2500ms) == "1.6>1.6 4 |1 5");
    CHECK(newest().speed == 1);
  }
  SECTION("load starts another song and forgets the loop range") {
    send({"loop", {1, 3}});
    transport.load(song({.tempo = TempoMap(Bpm{120})}, 1s), At::once, horizon);
    CHECK(until(9s) == "1.6>0 0 |0 1 end stopped");
  }
  SECTION("reload goes on with the new cues") {
    transport.reload(
        song({.tempo = TempoMap(Bpm{60}), .cues = {{at_seconds(1), "past"}, {at_seconds(2), "new"}}}),
        horizon);
    CHECK(until(2s) == "2 !new");
  }
  SECTION("a cue is fired now, with its arguments") {
    send({"cue", {"strobe", 3}});
    REQUIRE(schedule.cues().size() == 1);
    CHECK(schedule.cues()[0].time == DaemonTime{1500ms});
    CHECK(schedule.cues()[0].arguments == std::vector<Argument>{3});
  }
  SECTION("another's verb is left alone") { CHECK(!transport.obey({"volume", {1}}, horizon)); }
}

TEST_CASE_METHOD(Deck, "commands that wait for a line") {
  until(1500ms);
  SECTION("a pause on the beat leaves that beat for the resume") {
    send({"pause", {}, At::beat});
    CHECK(schedule.next_wake() < StreamTime{2s - horizon.lead});
    CHECK(until(5s) == "paused");
    CHECK(newest().start == at_seconds(2));
    send({"play", {}, At::bar});
    CHECK(until(5100ms) == "playing 2");
  }
  SECTION("a line that is nearer than the lead is passed over") {
    until(1950ms);
    send({"seek", {8}, At::beat});
    CHECK(until(3s) == "2 3>8 8 |2");
  }
  SECTION("all that waits for one bar happens on it") {
    send({"seek", {8.5}, At::bar});
    send({"speed", {2}, At::bar});
    send({"cue", {"drop"}, At::bar});
    CHECK(until(4250ms) == "2 3 4>8.5 9");
    CHECK(schedule.cues().at(0).time == DaemonTime{4s});
  }
  SECTION("a command at once overtakes, and the waiting one finds the new line") {
    send({"stop", {}, At::bar});
    send({"seek", {6}});
    CHECK(until(9s) == "1.6>6 6 7 8>0 stopped");
  }
  SECTION("stop forgets what waits") {
    send({"seek", {8}, At::bar});
    send({"stop"});
    send({"play"});
    CHECK(until(6600ms) == "1.52>0 stopped 0>0 playing 0 |0 1 2 3 4 |1 5");
  }
  SECTION("the end of a loop is a line") {
    send({"loop", {0, 3}});
    send({"seek", {1}, At::bar});
    CHECK(until(3s) == "2 3>1 1");
  }
  SECTION("a line that a stall has passed is not used") {
    send({"pause", {}, At::beat});
    horizon.now = StreamTime{2500ms};
    until(5s);
    CHECK(newest().start == at_seconds(3));
  }
  SECTION("a loop that waited for a longer song does not outrun the next") {
    send({"loop", {8, 12}, At::bar});
    transport.load(song({.tempo = TempoMap(Bpm{60})}, 6s), At::once, horizon);
    CHECK(until(20s) == "1.6>0 0 |0 1 2 3 4 |1 5 end stopped");
  }
  SECTION("only so many may wait") {
    for (std::size_t i = 0; i < Schedule::max_waiting; ++i) send({"cue", {"a"}, At::bar});
    CHECK_THROWS_WITH(transport.obey({"cue", {"a"}, At::bar}, horizon), mentions("too many"));
    until(4s);
    CHECK(schedule.cues().size() == Schedule::max_waiting);
  }
}

TEST_CASE("a failed command names its cause and changes nothing") {
  const auto refuses = [](const Song& loaded, const Command& command, const std::string& cause) {
    CAPTURE(command.verb, cause);
    Deck deck(loaded);
    Deck untouched(loaded);
    CHECK_THROWS_WITH(deck.transport.obey(command, deck.horizon), mentions(cause));
    CHECK(deck.schedule.revision() == untouched.schedule.revision());
    CHECK(deck.until(5s) == untouched.until(5s));
    CHECK(deck.schedule.cues().empty());
  };
  refuses(song(), {"seek"}, "needs a position");
  refuses(song(), {"seek", {13}, At::bar}, "to 12, not '13'");
  refuses(song(), {"seek", {std::nan("")}}, "nan");
  refuses(song(), {"speed", {"fast"}}, "'fast'");
  refuses(song(), {"speed", {2.1}}, "from 0.5 to 2");
  refuses(song(), {"loop", {3, 2}}, "after it starts");
  refuses(song(), {"loop", {"maybe"}}, "on or off");
  refuses(song(), {"tap"}, "metronome");
  refuses(song(), {"cue"}, "an id");
  refuses(song(), {"cue", {std::string(901, 'a')}}, "900 bytes");
  refuses(song(charted(TempoMap(Bpm{60}))), {"bpm", {121}}, "twice its speed");
  refuses(metronome(), {"bpm", {0}}, "from 1 to 1000");
  refuses(metronome(), {"meter", {"0/4"}}, "0/4");
  refuses(metronome(), {"loop"}, "no end");
  refuses({}, {"play"}, "load one first");
  CHECK_THROWS_WITH(Deck(song(), {.speed = 3}), mentions("speed"));
  CHECK_THROWS_WITH(Deck(song(), {.start_delay = -1s}), mentions("start delay"));
  CHECK_THROWS_WITH(Deck(song(), {.count_in = 65}), mentions("count-in"));
}

TEST_CASE("bpm changes the speed of a charted song, against the tempo where it is now") {
  Deck deck(song(charted(TempoMap(TempoPlan{.tempos = {{{}, {60}}, {{2}, {200}}}}))));
  deck.until(3s);
  CHECK_THROWS_AS(deck.transport.obey({"bpm", {60}}, deck.horizon), Error);
  deck.send({"bpm", {300}});
  CHECK(deck.newest().speed == 1.5);
}

TEST_CASE("ways to start") {
  CHECK(Deck(song(), {.count_in = 1}).until(4s) == "playing -4 |-1 -3 -2 -1 0 |0");
  CHECK(Deck(song(), {.speed = 2, .start_delay = 1s}).until(1s) == "playing -2 -1 0 |0");
  CHECK(Deck(song(), {.paused = true}).until(4s) == "paused");
  CHECK(Deck(song({.tempo = TempoMap(Bpm{60}, {}, at_seconds(-0.5))})).until(0s) == "playing 0 |0");
  CHECK(Deck(Song::of(std::make_shared<const Chart>(charted(TempoMap(Bpm{60}))))).until(9s) ==
        "playing 0 |0 1 2 3 4 |1 end stopped");

  Deck empty(Song{});
  CHECK(empty.until(1s) == "stopped");
  CHECK_THROWS_WITH(empty.transport.reload(song(), empty.horizon), mentions("not the one that is loaded"));
  empty.transport.load(song(), At::bar, empty.horizon);
  CHECK(empty.until(1100ms) == "0>0 playing 0 |0");
}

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
          deck.transport.obey({"tap"}, deck.horizon);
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
          RC_ASSERT(deck.transport.correct({"nudge", {milliseconds}}, deck.horizon));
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
  const auto correct = [&](const Command& command) {
    REQUIRE(deck.transport.correct(command, deck.horizon));
  };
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
    CHECK(!deck.transport.correct({"shift"}, deck.horizon));
    CHECK_THROWS_WITH(deck.transport.correct({"nudge", {251}}, deck.horizon), mentions("250"));
    deck.send({"bpm", {501}});
    CHECK_THROWS_WITH(deck.transport.correct({"double"}, deck.horizon), mentions("1000"));
    deck.send({"pause"});
    CHECK_THROWS_WITH(deck.transport.correct({"downbeat"}, deck.horizon), mentions("running"));
    CHECK_THROWS_WITH(Deck().transport.correct({"nudge", {1}}, deck.horizon), mentions("metronome"));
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

TEST_CASE("under any commands the beats count on by one between jumps, and time never runs back") {
  check_property([] {
    const bool ticker = any_int(0, 1) == 1;
    Deck deck(ticker ? metronome() : song(charted(TempoMap(Bpm{133}, {3, 4}))));
    std::string transcript;
    Duration now{};
    for (int i = 0; i < 25; ++i) {
      transcript += " " + deck.until(now += any_int(0, 1) * any_int(0, 1200) * 1ms);
      const int from = any_int(0, 10);
      const std::vector<Command> commands{
          {"play"},
          {"play"},
          {"pause"},
          {"stop"},
          {"reset"},
          {"seek", {from}},
          {"speed", {any_int(5, 20) / 10.0}},
          {"bpm", {any_int(70, 260)}},
          ticker ? Command{"meter", {"5/8"}} : Command{"loop", {from, from + 1.3}},
          ticker ? Command{"tap"} : Command{"loop", {from % 2}}};
      Command command = commands[any_int(0, 9)];
      command.at = static_cast<At>(any_int(0, 2));
      deck.transport.obey(command, deck.horizon);
      RC_ASSERT(std::ranges::is_sorted(deck.schedule.history(), {}, &Timeline::since));
    }
    RC_ASSERT(std::ranges::is_sorted(deck.beats, {}, &DueEvent::time));
    RC_LOG() << transcript;
    std::istringstream words(transcript);
    std::optional<double> last;
    for (std::string word; words >> word;) {
      if (word.find('>') != std::string::npos) last.reset();
      if (const auto beat = parse_number(word)) {
        RC_ASSERT(*beat == last.value_or(*beat - 1) + 1);
        last = beat;
      }
    }
  });
}

TEST_CASE("a sound card 200 ppm off for a day moves the beats with it, and history stays short") {
  const double drift = GENERATE(200e-6, -200e-6);
  Deck deck(metronome());
  deck.schedule.set_clock({{}, {}, drift}, deck.horizon.now, false);
  const DaemonTime last_beat = deck.newest().time_after(24h);
  CHECK(std::chrono::abs(last_beat - DaemonTime{scaled(24h, 1 + drift)}) < 1us);
  for (int i = 0; i < 1000; ++i) {
    deck.send({"reset"});
    deck.until(i * 10ms);
  }
  CHECK(deck.schedule.history().size() <= Schedule::max_timelines);
  deck.until(20s);
  CHECK(deck.schedule.history().size() == 1);
}
