#include "daemon/media/demo/demo.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "tests/support/catch.hpp"

using namespace tactus;
using namespace std::chrono_literals;

namespace {

const SampleSource::Format format = demo_audio()()->format();

const std::vector<float>& whole_song() {
  static const std::vector<float> song = [] {
    std::vector<float> samples(format.frames * format.channels);
    demo_audio()()->read(0, samples);
    return samples;
  }();
  return song;
}

/// The mean square of the left channel's slope, which stresses attacks over held notes.
double sharpness(Position from, Duration length) {
  const auto first = 2 * std::llround(to_seconds(from) * format.rate);
  const auto frames = std::llround(to_seconds(length) * format.rate);
  const std::vector<float>& song = whole_song();
  double sum = 0;
  for (auto i = first; i < first + 2 * frames; i += 2) sum += std::pow(song[i + 2] - song[i], 2);
  return sum / static_cast<double>(frames);
}

}  // namespace

TEST_CASE("the demo is a minute of stereo that is loud, does not clip and ends in silence") {
  REQUIRE(format.channels == 2);
  CHECK(format.length() > 55s);
  CHECK(format.length() < 75s);
  const std::vector<float>& song = whole_song();
  float peak = 0;
  double mid = 0;
  double side = 0;
  for (std::size_t i = 0; i < song.size(); i += 2) {
    peak = std::max({peak, std::abs(song[i]), std::abs(song[i + 1])});
    mid += (song[i] + song[i + 1]) * (song[i] + song[i + 1]);
    side += (song[i] - song[i + 1]) * (song[i] - song[i + 1]);
  }
  CHECK(peak > 0.5F);
  CHECK(peak < 0.95F);
  CHECK(side > mid / 100);
  CHECK(side < mid / 2);
  CHECK(song.front() == 0);
  CHECK(song.back() == 0);
}

TEST_CASE("the demo gives the same samples in any order, and silence outside the song") {
  const auto source = demo_audio()();
  std::mt19937 random(7440);
  std::vector<std::int64_t> starts{format.frames - 100, -100, format.frames, -50'000};
  for (int i = 0; i < 100; ++i) starts.push_back(static_cast<std::int64_t>(random()) % format.frames);
  for (const std::int64_t first : starts) {
    std::vector<float> samples(2 * (200 + random() % 3000), 1.0F);
    source->read(first, samples);
    std::vector<float> expected;
    for (auto i = 2 * first; i < 2 * first + std::ssize(samples); ++i) {
      expected.push_back(i >= 0 && i < 2 * format.frames ? whole_song()[i] : 0);
    }
    CAPTURE(first);
    REQUIRE(std::ranges::equal(samples, expected));
  }
}

TEST_CASE("the demo's notes can be played, and each falls on an attack in the music") {
  const Chart chart = demo_chart();
  CHECK(chart.has_tempo);
  REQUIRE(chart.lanes == 4);
  CHECK(chart.notes.front().time >= at_seconds(2));
  CHECK(*last_event(chart) < Position{format.length()});
  CHECK(std::ranges::count(chart.notes, NoteKind::hold, &Note::kind) >= 10);
  for (int lane = 0; lane < 4; ++lane) CHECK(std::ranges::count(chart.notes, lane, &Note::lane) >= 15);

  std::array<Position, 4> free_from{};
  for (const Note& note : chart.notes) {
    CAPTURE(to_seconds(note.time));
    CHECK(note.time >= free_from.at(note.lane));
    free_from.at(note.lane) = note.end.value_or(note.time) + 200ms;
    CHECK(sharpness(note.time, 20ms) > sharpness(note.time - 20ms, 20ms));
  }
}

TEST_CASE("the demo's sections are cued on bar lines, and the chorus is the fullest") {
  const Chart chart = demo_chart();
  std::vector<std::string> names;
  std::vector<double> fullness;
  for (const Cue& cue : chart.cues) {
    if (cue.id != "section") continue;
    REQUIRE(cue.arguments.size() == 2);
    names.push_back(std::get<std::string>(cue.arguments[0]));
    fullness.push_back(sharpness(cue.time + 2s, 1s));
    CHECK(std::fmod(chart.tempo.beats_at(cue.time).value, 4) == 0);
  }
  REQUIRE(names == std::vector<std::string>{"intro", "verse", "chorus", "bridge", "chorus", "ending"});
  CHECK(fullness[1] > fullness[0]);
  CHECK(fullness[2] > fullness[1]);
  CHECK(fullness[2] > fullness[3]);
}
