// A metronome at the input or in a file, alone and beside music.
#include "tests/detection/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

std::optional<Analysis> analysis_of(const Recording& audio) {
  MemorySource source(audio.samples, audio.rate);
  return analyze(source);
}

}  // namespace

TEST_CASE("a click track is followed from its second bar, with its accents as downbeats") {
  const auto [sound, section] = GENERATE(table<ClickKind, Section>({
      {ClickKind::beep, {.bpm = 60, .bars = 4}},
      {ClickKind::wood, {.bpm = 97.3, .beats_in_bar = 3}},
      {ClickKind::tick, {.bpm = 200}},
  }));
  CAPTURE(section.bpm);
  const Recording clicks = Recording{}.rest(0.37).click(section, sound);
  const auto after_beat = [&](int beat) { return clicks.beats[beat].time + 0.1; };
  Show show(clicks);
  CHECK(show.to_end().state() == State::locked);
  CHECK(show.score(after_beat(4)) == 1);
  CHECK(median_size(errors(show.truth(0), show.found(0))) < 0.002);
  CHECK(f_measure(downbeats(show.truth(after_beat(11))), downbeats(show.found(after_beat(11)))) == 1);

  const Analysis analysis = analysis_of(clicks).value();
  CHECK(analysis.is_constant());
  CHECK(analysis.usual_bpm().value == Approx(section.bpm).margin(0.02));
  CHECK(f_measure(clicks.beats, beats_of(analysis)) == 1);
  CHECK(f_measure(downbeats(clicks.beats), downbeats(beats_of(analysis))) == 1);
}

TEST_CASE("a click track is followed in a noisy room, and stops with the silence after it") {
  CHECK(Show(Recording{}.click({}).in_room(1)).to_end().score(5.2) == 1);
  Show show(Recording{}.click({.bars = 4}).rest(6));
  CHECK(show.to_end().state() == State::silent);
  CHECK(show.found(10.6).empty());
}

TEST_CASE("a click track's changes of tempo are followed, and are in its tempo map") {
  const Recording clicks =
      Recording{}.click({.bpm = 120, .bars = 4}).click({.bpm = 90, .bars = 4, .final_bpm = 100});
  CHECK(Show(clicks).to_end().score(13) == 1);
  const BeatList found = beats_of(analysis_of(clicks));
  CHECK(f_measure(clicks.beats, found) == 1);
  for (const double error : errors(clicks.beats, found)) CHECK(std::abs(error) < 0.006);
}

TEST_CASE("a band that is counted in is followed from its first beat") {
  const Recording song = Recording{}.rest(1).click({.bars = 2}).play({.bars = 6});
  Show show(song);
  CHECK(show.to_end().score(4.9) == 1);
  CHECK(f_measure(downbeats(show.truth(4.9)), downbeats(show.found(4.9))) == 1);
  CHECK(f_measure(song.beats, beats_of(analysis_of(song))) == 1);
}

TEST_CASE("a lone drum on the off-beats of a break does not move the beat") {
  Recording song = Recording{}.play({}).rest(0.25);
  const BeatList before = song.beats;
  song.click({.bars = 2}, ClickKind::tick).beats = before;
  song.samples.resize(static_cast<std::size_t>(song.rate) * 20);
  Show show(song);
  for (const Beat& beat : show.to_end().found(15)) CHECK(std::abs(std::remainder(beat.time, 0.5)) < 0.07);
  CHECK(show.found(15.9).size() == 8);
}

TEST_CASE("knocks at uneven times are no click track") {
  const ClickKind sound = GENERATE(ClickKind::beep, ClickKind::wood, ClickKind::tick);
  const Recording knocks = Recording{}.knock(30, sound, static_cast<unsigned>(sound));
  CHECK(Show(knocks).to_end().found(0).empty());
  CHECK_FALSE(analysis_of(knocks));
}
