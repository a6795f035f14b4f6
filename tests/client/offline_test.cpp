// The client as a game sees it, on the offline clock in virtual time.
#include <tactus/client.hpp>

#include <algorithm>
#include <random>

#include "tests/support/allocations.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/transcript.hpp"

using namespace tactus;
using namespace std::chrono_literals;

namespace {

constexpr LocalTime boot{1000h};

/// Eight seconds at 60 BPM: a note on each of the first five beats, and a cue.
std::shared_ptr<const Chart> short_chart() {
  Chart chart{.tempo = TempoMap(Bpm{60}), .has_tempo = true, .cues = {{at_seconds(2.5), "drop", {7}}}};
  for (int i = 0; i <= 4; ++i) chart.notes.push_back({at_seconds(i), {}, i % 2});
  normalize(chart);
  return std::make_shared<const Chart>(std::move(chart));
}

/// A game that makes its first poll at time 0.
struct OfflineGame {
  explicit OfflineGame(const OfflineOptions& options = {.bpm = {60}}, const Offsets& offsets = {})
      : client(Client::offline(options)) {
    client.set_offsets(offsets);
    poll(0s);
  }

  const Frame& poll(Duration time) {
    now = time;
    frame = &client.poll(boot + now);
    for (const Event& event : frame->events) {
      append(transcript, event);
      if (event.type == EventType::beat) beats.push_back(event);
    }
    return *frame;
  }
  void run(Duration length, Duration step = 16ms) {
    for (const Duration end = now + length; now < end;) poll(std::min(now + step, end));
  }
  std::string heard() { return std::exchange(transcript, {}); }

  Client client;
  Duration now{};
  const Frame* frame = nullptr;
  std::vector<Event> beats;
  std::string transcript;
};

}  // namespace

TEST_CASE("a frame says where the music is") {
  OfflineGame game({.bpm = {120}, .meter = {3, 4}, .divisions = {{"half", {1, 2}}}});
  CHECK(game.heard() == "playing 0 |0 half:0");
  CHECK((game.frame->on_beat && game.frame->on_bar));
  game.poll(2100ms);
  const Frame& frame = game.poll(2375ms);
  CHECK((!frame.on_beat && !frame.on_bar && frame.on_division("half") && !frame.on_division("other")));
  CHECK(frame.position == Position{2375ms});
  CHECK(frame.bpm == Bpm{120});
  CHECK(frame.meter == Meter{3, 4});
  CHECK(frame.beat == 4);
  CHECK(frame.bar == 1);
  CHECK(frame.beat_in_bar == 1);
  CHECK(frame.beat_phase == Approx(0.75));
  CHECK(frame.bar_phase == Approx(1.75 / 3));
  CHECK(frame.total_beats == 5);
  CHECK(frame.total_bars == 2);
  CHECK(frame.elapsed == 2375ms);
  CHECK(game.client.sync().lock == Lock::locked);
}

TEST_CASE("a game at 5 fps, or one that stalls, gets every event in order, each with its own time") {
  const Duration step = GENERATE(7ms, 200ms, 60'000ms);
  OfflineGame game({.chart = short_chart()});
  game.run(100ms);
  game.client.send({"speed", {1}, At::bar});
  game.client.send({"cue", {"live"}, At::beat});
  game.run(1min, step);
  CHECK(game.heard() == "playing 0 |0 1 !live 2 !drop 3 4 |1 5 6 7 end stopped");
  for (const Event& beat : game.beats) CHECK(beat.due == boot + beat.index * 1s);
}

TEST_CASE("a flood of events is spread over polls, and none is lost") {
  OfflineGame game({.bpm = {600}});
  CHECK(game.poll(1h).events.size() == 4096);
  while (!game.poll(1h).events.empty()) continue;
  CHECK(game.beats.size() == 36'001);
  CHECK(game.frame->elapsed == 1h);
}

TEST_CASE("at 144 fps the position is smooth, and runs backwards only at a jump") {
  OfflineGame game({.chart = short_chart(), .loop = true}, {.visual = GENERATE(0ms, 40ms)});
  std::mt19937 random(7440);
  const std::vector<Command> commands{{"pause"}, {"play"}, {"play"}, {"speed", {0.5}}, {"speed", {2}}};
  int wraps = 0;
  for (int i = 0; i < 10'000; ++i) {
    if (random() % 50 == 0) game.client.send(commands[random() % commands.size()]);
    const Position before = game.frame->position;
    const Duration moved = game.poll(game.now + 6944us).position - before;
    if (moved < -7s) {
      ++wraps;
    } else if (moved < 0s || moved > 2 * (6944us + 40ms)) {
      FAIL("frame " << i << " moved by " << to_milliseconds(moved) << " ms");
    }
  }
  CHECK(wraps >= 5);
}

TEST_CASE("100 pauses with an offset set gather no error") {
  const Duration offset = GENERATE(500ms, -500ms);
  OfflineGame game({.bpm = {60}}, {.audio = offset});
  for (int i = 0; i < 100; ++i) {
    game.run(730ms);
    game.client.pause();
    game.run(1110ms);
    game.client.play();
  }
  game.run(10s);
  CHECK(game.frame->position == Position{83s - offset});
  CHECK(game.frame->elapsed == 83s - offset);
  CHECK(game.frame->total_beats == game.beats.back().index + 1);
  CHECK(game.beats.back().due == boot + 111s + game.beats.back().index * 1s + offset);
}

TEST_CASE_METHOD(OfflineGame, "a seek while paused shows at once, and nothing ticks until play") {
  run(1500ms);
  client.pause();
  client.seek(at_seconds(8));
  heard();
  CHECK(poll(now).position == at_seconds(8));
  run(5s);
  CHECK(heard() == "paused 1.5>8");
  CHECK(!frame->input.playing);
  client.play();
  run(1s);
  CHECK(heard() == "playing 8 |2 9");
}

TEST_CASE("1,000 passes of a loop have every beat once, the first included") {
  OfflineGame game({.chart = short_chart()});
  constexpr Duration length = 2'345'678'901ns;
  game.client.send({"loop", {0, to_seconds(length)}});
  game.run(1000 * length - 1ns, 97ms);
  REQUIRE(game.beats.size() == 3000);
  for (int i = 0; i < 3000; ++i) {
    const Event& beat = game.beats[i];
    if (beat.index != i % 3 || beat.pass != i / 3 || beat.due != boot + i / 3 * length + i % 3 * 1s) FAIL(i);
  }
}

TEST_CASE("beat 0 fires at each of 100 restarts") {
  const bool by_stop = GENERATE(false, true);
  OfflineGame game({.bpm = {133}}, {.audio = GENERATE(0ms, 300ms)});
  for (int i = 0; i < 100; ++i) {
    game.run(1ms + i * 13ms);
    by_stop ? game.client.stop() : game.client.reset();
    game.client.play();
  }
  game.run(1s);
  CHECK(std::ranges::count(game.beats, 0, &Event::index) == 101);
}

TEST_CASE("a press on the heard beat has no error, at any audio offset") {
  const Duration offset = GENERATE(-1000ms, -37ms, 0ms, 180ms, 1000ms);
  OfflineGame game({.bpm = {60}}, {.audio = offset});
  game.run(5500ms);
  for (const Event& beat : game.beats) {
    CHECK(beat.due == boot + beat.index * 1s + offset);
    CHECK(game.client.song_time(beat.due).position == beat.position);
  }
  CHECK(game.beats.size() >= 5);
}

TEST_CASE("each offset acts alone") {
  const auto shifts = [](const Offsets& offsets) {
    OfflineGame game({.bpm = {60}}, offsets);
    game.run(2500ms);
    const Position plain{2500ms};
    return std::vector{to_milliseconds(game.beats.back().due - (boot + 2s)),
                       to_milliseconds(game.frame->position - plain),
                       to_milliseconds(game.frame->input.position - plain)};
  };
  CHECK(shifts({.audio = 100ms}) == std::vector<double>{100, -100, -100});
  CHECK(shifts({.song = 100ms}) == std::vector<double>{100, -100, -100});
  CHECK(shifts({.visual = 30ms}) == std::vector<double>{0, 30, 0});
  CHECK(shifts({.input = 7ms}) == std::vector<double>{0, 0, -7});
  CHECK(shifts({100ms, 30ms, 7ms, 1ms}) == std::vector<double>{101, -71, -108});
  CHECK_THROWS_WITH(OfflineGame({}, {.input = 2001ms}), mentions("at most 2 s"));
}

TEST_CASE_METHOD(OfflineGame, "an input keeps the song time of its own stamp") {
  run(1s);
  client.seek(at_seconds(30));
  run(100ms);
  const SongTime before = client.song_time(boot + 990ms);
  const SongTime after = client.song_time(boot + 1010ms);
  CHECK(before.position == Position{990ms});
  CHECK(after.position == Position{30'010ms});
  CHECK(after.epoch == before.epoch + 1);
  CHECK(client.song_time(77.91, 78.0).position == after.position);
  CHECK(client.song_time(boot - 20ms).position == Position{-20ms});
}

TEST_CASE_METHOD(OfflineGame, "counters run through a seek, rest in a pause and start afresh after a stop") {
  run(2500ms);
  client.seek(at_seconds(0.75));
  run(1s);
  client.pause();
  run(9s);
  CHECK(frame->total_beats == 4);
  CHECK(frame->elapsed == 3500ms);
  client.stop();
  client.play();
  run(1500ms);
  CHECK(frame->total_beats == 2);
  CHECK(frame->total_bars == 1);
  CHECK(frame->elapsed == 1500ms);
  client.reset_counters();
  run(1s);
  CHECK(frame->total_beats == 1);
  CHECK(frame->elapsed == 1s);
}

TEST_CASE("counters can reset themselves, at any frame rate") {
  OfflineGame game({.bpm = {60}, .reset_counters_after = 4s});
  game.run(9500ms, GENERATE(10ms, 9500ms));
  CHECK(game.frame->total_beats == 2);
  CHECK(game.frame->elapsed == 1500ms);
  CHECK(game.frame->beat == 9);
}

TEST_CASE("a start delay, a paused start and a new tempo") {
  OfflineGame game({.bpm = {60}, .start_delay = 500ms, .paused = true});
  game.run(3s);
  game.client.play();
  game.run(1s);
  game.client.set_bpm({120});
  game.run(750ms);
  CHECK(game.heard() == "paused playing 0 |0 1 2");
  CHECK(game.beats.front().due == boot + 3500ms);
  CHECK(game.beats.back().due == boot + 4750ms);
}

TEST_CASE("upcoming notes and cues, in seconds and in beats") {
  OfflineGame game({.chart = short_chart()});
  const Frame& frame = game.poll(1s);
  REQUIRE(frame.upcoming_notes(2s).size() == 3);
  CHECK(frame.upcoming_notes(Beats{1.5}).size() == 2);
  CHECK(frame.upcoming_notes(Duration::max()).size() == 4);
  CHECK(frame.upcoming_notes(Duration::min()).empty());
  CHECK(frame.upcoming_cues(1s).empty());
  REQUIRE(frame.upcoming_cues(Beats{1.5}).size() == 1);
  CHECK(frame.time_until(frame.upcoming_cues(2s)[0].time) == 1500ms);
  CHECK(frame.beats_until(at_seconds(0.5)) == Beats{-0.5});
  CHECK(OfflineGame().frame->upcoming_notes(1h).empty());
}

TEST_CASE_METHOD(OfflineGame, "bad options throw, and bad commands get a reply") {
  CHECK(client.reply(client.pause()).value().ok);
  CHECK_THAT(client.reply(client.set_bpm({-1})).value().text, mentions("from 1 to 1000"));
  CHECK_THAT(client.reply(client.load("song.ogg")).value().text, mentions("<tactus/import.hpp>"));
  CHECK_THAT(client.reply(client.send({"mute", {"a"}})).value().text, mentions("no command 'mute'"));
  CHECK(!client.reply(Ticket{999}));
  CHECK_THROWS_WITH(Client::offline({.bpm = {0}}), mentions("BPM"));
  CHECK_THROWS_WITH(Client::offline({.reset_counters_after = 0s}), mentions("above zero"));
  CHECK_THROWS_WITH(Client::offline({.divisions = {{"a", {0, 1}}}}), mentions("division 'a'"));
}

TEST_CASE("poll does not allocate, with 100,000 notes, through commands and the end of the song") {
  Chart chart{.tempo = TempoMap(Bpm{200}), .has_tempo = true};
  for (int i = 0; i < 100'000; ++i) chart.notes.push_back({Position{i * 1ms}, {}, i % 4});
  for (int i = 0; i < 1000; ++i)
    chart.cues.push_back({Position{i * 100ms}, "an id too long for a small string", {i}});
  normalize(chart);
  const std::size_t at_start = allocations();
  Client client =
      Client::offline({.chart = std::make_shared<const Chart>(chart), .divisions = {{"a", {1, 4}}}});
  REQUIRE(allocations() > at_start);

  const std::vector<Command> commands{{"pause"},
                                      {"play"},
                                      {"loop", {1, 2}},
                                      {"cue", {"live", 1}},
                                      {"seek", {90}, At::bar},
                                      {"speed", {2}, At::beat}};
  std::size_t in_polls = 0;
  std::size_t notes = 0;
  bool ended = false;
  for (std::size_t i = 0; i < 2000; ++i) {
    const std::size_t before = allocations();
    const Frame& frame = client.poll(boot + i * 16ms);
    notes += frame.upcoming_notes(Beats{4}).size();
    ended = ended || std::ranges::count(frame.events, EventType::end, &Event::type) > 0;
    in_polls += allocations() - before;
    if (i % 100 == 0 && i / 100 < commands.size()) client.send(commands[i / 100]);
  }
  CHECK(in_polls == 0);
  CHECK(notes > 0);
  CHECK(ended);
}
