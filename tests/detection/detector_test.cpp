#include <tactus/error.hpp>

#include <numbers>

#include "tests/detection/synthesis.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

std::vector<Estimate> estimates_of(const Recording& audio, const ListenSettings& settings = {}) {
  std::vector<Estimate> estimates;
  Detector(settings, audio.rate).feed(audio.samples, estimates);
  return estimates;
}

Recording sine(double hertz, double level) {
  Recording audio;
  audio.rest(1);
  for (std::size_t i = 0; i < audio.samples.size(); ++i) {
    const double sample =
        level * std::sin(2 * std::numbers::pi * hertz * static_cast<double>(i) / audio.rate);
    audio.samples[i] = static_cast<float>(std::clamp(sample, -1.0, 1.0));
  }
  return audio;
}

InputLevels levels_of(const Recording& audio, double gain_db = 0) {
  return estimates_of(audio, {.gain_db = gain_db}).back().levels;
}

}  // namespace

static_assert(std::is_trivially_copyable_v<Estimate>);

TEST_CASE("an unknown tracker is refused by name") {
  CHECK_THROWS_WITH(Detector({.tracker = "magic"}, 48000), mentions("magic") && mentions("aubio"));
}

TEST_CASE("the meter reads the input after the gain") {
  CHECK(levels_of(sine(1000, 0.25)).peak == Approx(0.25).margin(0.005));
  CHECK(levels_of(sine(1000, 0.25)).rms == Approx(0.177).margin(0.005));
  CHECK(levels_of(sine(1000, 0.25), 6).peak == Approx(0.5).margin(0.01));
}

TEST_CASE("a flat top is clipping, whatever the gain") {
  CHECK_FALSE(levels_of(sine(1000, 0.99)).clipping);
  CHECK(levels_of(sine(1000, 1.5)).clipping);
  CHECK(levels_of(sine(1000, 1.5), -20).clipping);
  CHECK_FALSE(levels_of(sine(1000, 1.5).rest(1)).clipping);
}

TEST_CASE("bass, mid and treble each show their own range, at any level") {
  const double level = GENERATE(0.5, 0.02);
  const InputLevels low = levels_of(sine(80, level));
  const InputLevels middle = levels_of(sine(1000, level));
  const InputLevels high = levels_of(sine(7000, level));
  CHECK(std::min({low.bass, middle.mid, high.treble, low.loudness}) > 0.7);
  CHECK(std::max({low.mid, low.treble, middle.bass, middle.treble, high.bass, high.mid}) < 0.2);
  CHECK(levels_of(sine(80, level).rest(1)).loudness < 0.01);
}

TEST_CASE("onsets fall on the notes, and not in a held sound") {
  const Recording song = Recording{}.play({.bars = 4});
  BeatList onsets;
  for (const Estimate& estimate : estimates_of(song)) {
    if (estimate.levels.onset) onsets.push_back({to_seconds(estimate.heard)});
  }
  CHECK(errors(song.beats, onsets).size() == song.beats.size());
  for (const Beat& onset : onsets) CHECK(std::fmod(onset.time, 0.25) < 0.05);
  for (const Recording& steady : {sine(440, 0.3), Recording{}.hiss(3, 0.2)}) {
    CHECK(std::ranges::count_if(estimates_of(steady), [](const Estimate& e) { return e.levels.onset; }) <= 1);
  }
}

TEST_CASE("samples that are not numbers leave no trace") {
  Recording song = Recording{}.play({.bars = 4});
  song.samples[1000] = NAN;
  song.samples[2000] = INFINITY;
  song.samples[3000] = 1e30F;
  const HeardPulse pulse = estimates_of(song).back().pulse;
  CHECK(pulse.bpm.value == Approx(120).margin(2));
  CHECK(pulse.confidence > 0.7);
}
