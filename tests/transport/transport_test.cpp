#include <tactus/error.hpp>

#include "tests/support/property.hpp"
#include "tests/transport/deck.hpp"

using namespace tactus;
using namespace tactus::test;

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
    load(song({.tempo = TempoMap(Bpm{120})}, 1s));
    CHECK(until(9s) == "1.6>0 0 |0 1 end stopped");
  }
  SECTION("reload goes on with the new cues") {
    edit(song({.tempo = TempoMap(Bpm{60}), .cues = {{at_seconds(1), "past"}, {at_seconds(2), "new"}}}));
    CHECK(until(2s) == "2 !new");
  }
  SECTION("a cue is fired now, with its arguments") {
    send({"cue", {"strobe", 3}});
    REQUIRE(schedule.cues().size() == 1);
    CHECK(schedule.cues()[0].time == DaemonTime{1500ms});
    CHECK(schedule.cues()[0].arguments == std::vector<Argument>{3});
  }
  SECTION("another's verb is left alone") { CHECK(!send({"volume", {1}})); }
}

TEST_CASE_METHOD(Deck, "commands that wait for a line") {
  until(1500ms);
  SECTION("a pause on the beat leaves that beat for the resume") {
    send({"pause", {}, At::beat});
    CHECK(waiting.next_wake(horizon) < StreamTime{2s - horizon.lead});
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
    load(song({.tempo = TempoMap(Bpm{60})}, 6s));
    CHECK(until(20s) == "1.6>0 0 |0 1 2 3 4 |1 5 end stopped");
  }
  SECTION("a loop that is ended on its last line does not go round again") {
    send({"loop", {0, 4}});
    send({"loop", {"off"}, At::bar});
    CHECK(until(5s) == "2 3 4 |1 5");
  }
  SECTION("only so many may wait") {
    for (std::size_t i = 0; i < Schedule::max_waiting; ++i) send({"cue", {"a"}, At::bar});
    CHECK_THROWS_WITH(send({"cue", {"a"}, At::bar}), mentions("too many"));
    until(4s);
    CHECK(schedule.cues().size() == Schedule::max_waiting);
  }
  SECTION("but there is always room for a stop") {
    for (std::size_t i = 0; i < Schedule::max_waiting; ++i) send({"seek", {1}});
    send({"stop"});
    CHECK(newest().since == DaemonTime{1520ms});
  }
}

TEST_CASE("a failed command names its cause and changes nothing") {
  const auto refuses = [](const Song& loaded, const Command& command, const std::string& cause) {
    CAPTURE(command.verb, cause);
    Deck deck(loaded);
    Deck untouched(loaded);
    CHECK_THROWS_WITH(deck.send(command), mentions(cause));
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
  refuses(song(), {"loop", {"maybe"}}, "no section 'maybe'");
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
  CHECK_THROWS_AS(deck.send({"bpm", {60}}), Error);
  deck.send({"bpm", {300}});
  CHECK(deck.newest().speed == 1.5);
}

TEST_CASE("a range is over once the song has left it, and leaves the song's own loop alone") {
  const bool loops = GENERATE(false, true);
  Deck deck(song(), {.loop = loops});
  deck.send({"loop", {1, 3}});
  SECTION("by a seek") { deck.send({"seek", {5}}); }
  SECTION("by loop off") { deck.send({"loop", {"off"}}); }
  SECTION("by another song") { deck.load(song()); }
  deck.send({"stop"});
  deck.send({"play"});
  CHECK(deck.newest().loop == (loops ? std::optional{Loop{{}, at_seconds(12)}} : std::nullopt));
  deck.send({"loop", {"off"}});
  CHECK(!deck.newest().loop);
}

TEST_CASE("bare audio keeps its tempo map through a doubling and a halving") {
  const TempoMap map(TempoPlan{.first_beat = at_seconds(0.2), .tempos = {{{}, {60}}, {{4}, {66}}}});
  Deck deck(song({.tempo = map}));
  const bool by_number = GENERATE(false, true);
  deck.send(by_number ? Command{"bpm", {120}} : Command{"double"});
  CHECK(deck.newest().tempo->position_at(Beats{12}) == map.position_at(Beats{6}));
  deck.send(by_number ? Command{"bpm", {60}} : Command{"halve"});
  CHECK(*deck.newest().tempo == map);
}

TEST_CASE("a save of the cues keeps the operator's tempo, and a save of the tempo replaces it") {
  Deck deck;
  deck.send({"bpm", {104}});
  deck.edit(song({.tempo = TempoMap(Bpm{60}), .cues = {{at_seconds(2), "new"}}}));
  CHECK(deck.newest().bpm_at({}) == Bpm{104});
  CHECK(deck.newest().chart->cues.size() == 1);
  deck.edit(song({.tempo = TempoMap(Bpm{90})}));
  CHECK(deck.newest().bpm_at({}) == Bpm{90});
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
  empty.load(song());
  CHECK(empty.until(1100ms) == "0>0 playing 0 |0");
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
      command.at = command.verb == "tap" ? At::once : static_cast<At>(any_int(0, 2));
      deck.send(command);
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
  deck.until(80s);
  CHECK(deck.schedule.history().size() == 1);
}

TEST_CASE("a song lasts until its last cue or note, but loops with its audio") {
  Chart chart{.tempo = TempoMap(Bpm{60}), .cues = {{at_seconds(2.2), "blackout"}}};
  CHECK(Deck(song(chart, 2s)).until(9s) == "playing 0 |0 1 2 !blackout end stopped");
  Deck looping(song(chart, 2s), {.loop = true});
  CHECK(looping.until(2500ms) == "playing 0 |0 1 2>0 0 |0");
  looping.send({"loop", {"off"}});
  CHECK(looping.until(9s) == "1 2 !blackout end stopped");

  chart.cues.push_back({at_seconds(1), "strobe", {}, at_seconds(3)});
  normalize(chart);
  CHECK(song(chart, 2s).end == at_seconds(3));
  chart.notes.push_back({at_seconds(4)});
  CHECK(song(chart, 2s).end == at_seconds(4.5));
  CHECK(song(chart, 4100ms).end == at_seconds(4.1));
}
