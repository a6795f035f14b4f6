// The whole listening path on synthesised music, in virtual time.
#include "lib/time/segments.hpp"
#include "tests/detection/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;

TEST_CASE("it finds beats, downbeats and a steady BPM at any sample rate") {
  const auto [rate, bpm] = GENERATE(std::pair{8000, 100.0}, std::pair{44100, 128.0}, std::pair{96000, 143.5});
  CAPTURE(rate);
  Show show(Recording{rate}.rest(0.33).play({.bpm = bpm, .bars = 10}));
  CHECK(show.to_end().state() == State::locked);
  CHECK(show.score(4) == 1);
  CHECK(median_size(errors(show.truth(4), show.found(4))) < 0.006);
  CHECK(f_measure(downbeats(show.truth(8)), downbeats(show.found(8))) == 1);
  for (const Event& event : show.run.events()) {
    if (event.position > at_seconds(12)) CHECK(event.bpm.value == Approx(bpm).margin(0.25));
  }
}

TEST_CASE("it counts a waltz in three") {
  Show show(Recording{}.play({.bpm = 132, .bars = 14, .beats_in_bar = 3}));
  CHECK(show.to_end().score(5.2) == 1);
  CHECK(f_measure(downbeats(show.truth(9)), downbeats(show.found(9))) == 1);
  CHECK(meter_segments(*show.run.follower().tempo()).back().meter == Meter{3, 4});
}

TEST_CASE("it follows very quiet music, and music in a noisy room") {
  Recording quiet = Recording{}.play({});
  CHECK(Show(quiet.in_room(1)).to_end().score(5.2) == 1);
  for (float& sample : quiet.samples) sample /= 200;
  CHECK(Show(quiet).to_end().score(5.2) == 1);
}

TEST_CASE("aubio follows a plain beat too") {
  Show show(Recording{}.play({.bpm = 125, .bars = 12}), {.tracker = "aubio"});
  CHECK(show.to_end().state() == State::locked);
  CHECK(show.score(10.2) == 1);
  CHECK(show.bpm() == Approx(125).margin(0.5));
}

TEST_CASE("a beat depends on no audio from its last 40 ms, nor on the size of the buffers") {
  const Recording song = Recording{}.play({.bpm = 110, .bars = 5, .final_bpm = 125});
  const BeatList whole = Show(song).to_end().found(0);
  const Beat last = whole.back();
  Recording changed = song;
  changed.samples.resize(static_cast<std::size_t>((last.time - 0.04) * song.rate));
  Show show(changed.hiss(0.2, 0.9));
  for (int i = 1; i * 0.0137 < changed.seconds(); ++i) show.until(i * 0.0137);
  const BeatList found = between(beats_of(show.run), 0, last.time + 0.01);
  REQUIRE(found.size() == whole.size());
  for (std::size_t i = 0; i < found.size(); ++i) CHECK(found[i].time == whole[i].time);
}

TEST_CASE("it does not lock to speech, noise or silence") {
  for (const Recording& audio :
       {Recording{}.speak(30), Recording{}.speak(30, 2).in_room(2), Recording{}.hiss(20, 0.3)}) {
    Show show(audio);
    CHECK(show.to_end().state() == State::listening);
    CHECK(beats_of(show.run).empty());
  }
  CHECK(Show(Recording{}.rest(4)).to_end().state() == State::silent);
}

TEST_CASE("when the tempo steps from 120 to 140 it is locked again within 4 s") {
  Show show(Recording{}.play({.bpm = 120}).play({.bpm = 140}));
  CHECK(show.until(20).state() == State::locked);
  CHECK(show.bpm() == Approx(140).margin(1.5));
  CHECK(show.to_end().score(20.1) == 1);
}

TEST_CASE("it follows a tempo ramp") {
  Show show(Recording{}.play({.bpm = 110, .bars = 12, .final_bpm = 130}));
  CHECK(show.to_end().score(4.1) == 1);
  CHECK(show.bpm() == Approx(129).margin(3));
}

TEST_CASE("85 BPM read as 170: halving it, or a range, holds") {
  const Command correction = GENERATE(Command{"halve"}, Command{"range", {"60-110"}});
  Show show(Recording{}.play({.bpm = 170, .bars = 28}), {.lowest = {110}});
  REQUIRE(show.until(10).bpm() == Approx(170).margin(1));
  show.run.obey(parse_order(correction).value);
  CHECK(show.to_end().state() == State::locked);
  const BeatList found = show.found(11);
  const auto hits = std::ssize(errors(show.truth(11), found));
  CHECK(hits == std::ssize(found));
  CHECK(std::abs(2 * hits - std::ssize(show.truth(11))) <= 2);
  CHECK(show.bpm() == Approx(85).margin(0.1));
}

TEST_CASE("with loud off-beat hi-hats, a shift by half a beat holds") {
  Show show(Recording{}.play({.bpm = 126, .bars = 20, .off_beat_hats = 0.8}));
  BeatList shifted;
  const double before = show.until(10).found(0).back().time;
  for (int beat = 0; beat < 80; ++beat) shifted.push_back({before + (beat + 0.5) * 60 / 126});
  show.run.obey(verb::Shift{});
  CHECK(show.to_end().state() == State::locked);
  CHECK(f_measure(between(shifted, 11, 37), between(show.found(0), 11, 37)) == 1);
}

TEST_CASE("it coasts through a breakdown, stops in silence, and starts again") {
  const double noise_floor = GENERATE(0.0, 0.003);
  Show show(Recording{}
                .play({})
                .play({.rhythm = false})
                .play({.bars = 4})
                .hiss(8, noise_floor)
                .play({.bpm = 100, .bars = 4}));
  CHECK(show.until(31).state() == State::coasting);
  CHECK(show.until(40).state() == State::locked);
  CHECK(show.score(4.2) == 1);
  CHECK(show.until(44).state() == State::silent);
  CHECK(show.until(48).found(44).empty());
  CHECK(show.to_end().score(52) == 1);

  std::int64_t beat = -1;
  for (const Event& event : show.run.events()) {
    if (event.type == EventType::beat) CHECK(std::exchange(beat, event.index) < event.index);
  }
}
