#include <numeric>
#include <tactus/error.hpp>

#include "daemon/analysis/grid_fit.hpp"
#include "lib/time/segments.hpp"
#include "tests/detection/dance_track.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

std::optional<Analysis> analysis_of(const Recording& audio, const AnalysisSettings& settings = {}) {
  MemorySource source(audio.samples, audio.rate);
  return analyze(source, settings);
}

void check_beats(const Recording& song, const Analysis& analysis) {
  const BeatList found = beats_of(analysis);
  CHECK(f_measure(song.beats, found) > 0.98);
  CHECK(f_measure(downbeats(song.beats), downbeats(found)) > 0.95);
  CHECK(median_size(errors(song.beats, found)) < 0.005);
}

/// Adds beats with 3 ms of jitter, `period` apart.
void extend(std::vector<analysis::HeardBeat>& beats, double& time, int count, double period) {
  for (int i = 0; i < count; ++i, time += period) beats.push_back({time + 0.003 * std::sin(i * 2.4), 0.9});
}

}  // namespace

TEST_CASE("a constant tempo gives one exact grid") {
  const double bpm = GENERATE(93.37, 128.0, 151.11);
  const Recording song = Recording{22050}.rest(1.234).play({.bpm = bpm, .bars = 20}).rest(3);
  const Analysis analysis = analysis_of(song).value();
  CHECK(analysis.is_constant());
  CHECK(analysis.usual_bpm().value == Approx(bpm).margin(0.02));
  CHECK(to_seconds(analysis.time_of(0)) == Approx(1.234).margin(0.006));
  check_beats(song, analysis);
}

TEST_CASE("a song that starts at its first sample has beat 0 there, and not before") {
  const Analysis analysis = analysis_of(Recording{}.play({})).value();
  CHECK(analysis.time_of(0) >= Position{});
  CHECK(analysis.time_of(0) < at_seconds(0.006));
}

TEST_CASE("upbeats come before beat 0") {
  Recording song = Recording{}.play({.bars = 12});
  song.samples.erase(song.samples.begin(), song.samples.begin() + song.rate * 9 / 10);
  const Analysis analysis = analysis_of(song).value();
  CHECK(analysis.first_beat == -2);
  CHECK(to_seconds(analysis.time_of(0)) == Approx(1.1).margin(0.006));
}

TEST_CASE("the grid runs on through a breakdown") {
  const Recording song = Recording{}.play({}).play({.rhythm = false}).play({});
  const Analysis analysis = analysis_of(song).value();
  CHECK(analysis.is_constant());
  check_beats(song, analysis);
}

TEST_CASE("steps, ramps and a change of metre give a tempo map") {
  const Recording song = Recording{}
                             .play({.bpm = 110})
                             .play({.bpm = 110, .final_bpm = 126})
                             .play({.bpm = 144, .bars = 16, .beats_in_bar = 3});
  const Analysis analysis = analysis_of(song).value();
  check_beats(song, analysis);
  for (const double error : errors(song.beats, beats_of(analysis))) CHECK(std::abs(error) < 0.02);
  CHECK(analysis.tempo.bpm_at(at_seconds(8)).value == Approx(110).margin(0.3));
  CHECK(analysis.tempo.bpm_at(at_seconds(48)).value == Approx(144).margin(0.3));
  CHECK(analysis.tempo.place_of(analysis.last_beat).meter == Meter{3, 4});
}

TEST_CASE("at a clean step in tempo every beat is on time, and has one of the two tempos") {
  const auto [from, to] = GENERATE(std::pair{120.0, 140.0}, std::pair{140.0, 120.0}, std::pair{100.0, 108.0});
  const bool clicks_only = GENERATE(false, true);
  const std::string drums = clicks_only ? "khkhkhkh" : "";
  CAPTURE(from, to, drums);
  const Recording song = Recording{24000}
                             .play({.bpm = from, .drums = drums, .harmony = !clicks_only})
                             .play({.bpm = to, .drums = drums, .harmony = !clicks_only});
  const Analysis analysis = analysis_of(song).value();
  const BeatList found = beats_of(analysis);
  REQUIRE(found.size() == song.beats.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    CHECK(found[i].time == Approx(song.beats[i].time).margin(0.02));
    const double bpm = analysis.tempo.bpm_at(at_seconds(found[i].time + 0.1)).value;
    CHECK(bpm == Approx(std::midpoint(from, to)).margin(std::abs(to - from) / 2 + 1.5));
  }
}

TEST_CASE("a drum loop in 5/4 has a beat, and is counted in five") {
  const double bpm = GENERATE(100.0, 150.0);
  const Recording loop = Recording{24000}.play(
      {.bpm = bpm, .bars = 12, .beats_in_bar = 5, .drums = "khshhhkhsh", .harmony = false});
  const Analysis analysis = analysis_of(loop).value();
  CHECK(analysis.usual_bpm().value == Approx(bpm).margin(0.05));
  CHECK(analysis.usual_meter() == Meter{5, 4});
  CHECK(f_measure(loop.beats, beats_of(analysis)) > 0.98);
}

TEST_CASE("a steady 6/8 has a constant tempo") {
  const double dotted = GENERATE(60.0, 80.0, 110.0);
  const Recording loop = Recording{24000}.play(
      {.bpm = dotted, .bars = 20, .beats_in_bar = 2, .drums = "khhshh", .harmony = false});
  const Analysis analysis = analysis_of(loop).value();
  CHECK(analysis.is_constant());
  CHECK(errors(downbeats(loop.beats), beats_of(analysis)).size() == 20);
}

TEST_CASE("the grid is fitted to a stated metre") {
  // A step of the drums is one of the metre's beats, or half of one.
  const auto [meter, per_minute, drums] = GENERATE(
      std::tuple{Meter{6, 8}, 210.0, "khhshh"}, std::tuple{Meter{7, 8}, 250.0, "khshshh"},
      std::tuple{Meter{9, 8}, 240.0, "khhshhshh"}, std::tuple{Meter{5, 8}, 280.0, "khhsh"},
      std::tuple{Meter{5, 4}, 130.0, "khshhhkhsh"}, std::tuple{Meter{11, 4}, 140.0, "khshkhshhhshkhshhhshsh"},
      std::tuple{Meter{2, 4}, 112.0, "khsh"});
  CAPTURE(meter.beats, meter.unit);
  const Recording song =
      Recording{24000}.rest(0.7).play({.bpm = per_minute,
                                       .bars = static_cast<int>(per_minute * 0.6) / meter.beats,
                                       .beats_in_bar = meter.beats,
                                       .drums = drums});
  const Analysis analysis = analysis_of(song, {.meter = meter}).value();
  CHECK(analysis.usual_meter() == meter);
  CHECK(analysis.is_constant());
  CHECK(analysis.usual_bpm().value == Approx(per_minute * 4 / meter.unit).margin(0.05));
  check_beats(song, analysis);
}

TEST_CASE("sections start on the bar lines of the break, the build and the drop") {
  const Analysis analysis = analysis_of(dance_track()).value();
  const std::vector<Cue> cues = analysis.cues();
  const auto bar_of = [&](MusicSignal signal) {
    const auto times = times_of(signal, cues);
    REQUIRE(times.size() == 1);
    return times.front() / dance_bar;
  };
  CHECK(bar_of(MusicSignal::song) == Approx(0).margin(0.004));
  CHECK(bar_of(MusicSignal::breakdown) == Approx(16).margin(0.004));
  CHECK(bar_of(MusicSignal::build) == Approx(20).margin(1.004));
  CHECK(bar_of(MusicSignal::drop) == Approx(24).margin(0.004));
  REQUIRE(analysis.sections.size() == 4);
  CHECK(analysis.sections[1].energy < analysis.sections[0].energy - 0.3);
  CHECK(analysis.sections[3].energy > analysis.sections[1].energy + 0.3);
  for (std::int64_t beat = 0; beat <= analysis.last_beat; ++beat)
    CHECK(analysis.beat_in_phrase(beat) == beat % 32);
}

TEST_CASE("aubio finds the grid of a plain beat") {
  const Recording song = Recording{}.play({.bpm = 125, .bars = 20});
  const Analysis analysis = analysis_of(song, {"aubio"}).value();
  CHECK(analysis.usual_bpm().value == Approx(125).margin(0.2));
  CHECK(f_measure(song.beats, beats_of(analysis)) > 0.95);
}

TEST_CASE("speech, noise, silence and scraps have no beat") {
  for (const Recording& audio : {Recording{}.speak(30), Recording{}.hiss(10, 0.2), Recording{}.rest(5),
                                 Recording{}.hiss(0.001, 0.2), Recording{}.hiss(0.3, 0.2)}) {
    CHECK_FALSE(analysis_of(audio));
    CHECK_FALSE(analysis_of(audio, {.meter = Meter{7, 8}}));
  }
}

TEST_CASE("audio past the limit is refused before any work") {
  const std::array<float, 1> sample{};
  MemorySource endless(sample, 48000, std::int64_t{48000} * 3600 * 13);
  CHECK_THROWS_WITH(analyze(endless), mentions("12 hours"));
}

TEST_CASE("a stretch heard at half tempo or off the beat does not break the grid") {
  std::vector<analysis::HeardBeat> beats;
  double time = 1;
  extend(beats, time, 64, 0.47);
  extend(beats, time, 16, 0.94);
  extend(beats, time, 20, 0.47);
  time += 0.235;
  extend(beats, time, 12, 0.47);
  time += 0.235;
  extend(beats, time, 30, 0.47);
  const auto tempos = analysis::fit_tempo(beats);
  REQUIRE(tempos.size() == 1);
  CHECK(tempos[0].bpm.value == Approx(60 / 0.47).margin(0.005));
  CHECK(to_seconds(tempos[0].start) == Approx(1).margin(0.002));
}

TEST_CASE("a short ending at another tempo is not ironed out") {
  std::vector<analysis::HeardBeat> beats;
  double time = 0;
  extend(beats, time, 400, 0.5);
  extend(beats, time, 16, 0.54);
  const TempoMap map = map_of(analysis::fit_tempo(beats), {MeterSegment{}});
  CHECK(tempo_segments(map).size() <= 5);
  CHECK(to_seconds(map.position_at(Beats{415})) == Approx(beats.back().time).margin(0.01));
}
