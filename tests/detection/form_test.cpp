// Bars, phrases and signals while listening.
#include "daemon/detection/form/bar_counter.hpp"
#include "tests/detection/dance_track.hpp"
#include "tests/detection/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::detect;
using namespace tactus::test;

namespace {

int breaks_in(const BeatList& beats) {
  int breaks = 0;
  for (std::size_t i = 1; i < beats.size(); ++i) {
    if (beats[i].place == beats[i - 1].place % 4 + 1) continue;
    ++breaks;
    CHECK(beats[i].place == 1);
  }
  return breaks;
}

/// A published count, and a counter that is told where the music's bars start.
struct Count {
  Count& hear(int beats, int line, float doubt = 0.05F) {
    for (const std::int64_t end = beat + beats; beat < end; ++beat) {
      if (counter.new_bar_at(beat, {static_cast<int>((beat - first) % 4), 4})) {
        first = beat;
        ++moves;
      }
      BeatEvidence evidence{};
      evidence.bar.fill(-9);
      std::fill_n(evidence.bar.begin(), 4, std::log(doubt));
      evidence.bar[(beat + 4 - line) % 4] = std::log(1 - 3 * doubt);
      counter.add(beat, evidence, {});
    }
    return *this;
  }

  BarCounter counter{std::nullopt};
  std::int64_t beat = 0;
  std::int64_t first = 0;
  int moves = 0;
};

}  // namespace

TEST_CASE("the bar line stands through some bars of doubt, and moves once for lasting evidence") {
  Count count;
  CHECK(count.hear(200, 0).counter.confidence() > 0.95);
  CHECK(count.hear(16, 2).counter.confidence() < 0.5);
  CHECK(count.hear(40, 0).hear(400, 2, 0.25F).hear(40, 0).moves == 0);
  CHECK(count.hear(60, 2).moves == 1);
  CHECK(count.first % 4 == 2);
  CHECK(count.hear(200, 2).moves == 1);
}

TEST_CASE("after a cut the bar line moves sooner") {
  Count count;
  count.hear(200, 0).counter.loosen();
  CHECK(count.hear(20, 1).moves == 1);
}

TEST_CASE("a break, its build and its drop are each sent once, and the beat comes through unchanged") {
  Show show(dance_track());
  const auto signals = show.to_end().run.signals();
  CHECK(times_of(MusicSignal::song, signals).size() == 1);
  const auto once = [&](MusicSignal signal) {
    const auto times = times_of(signal, signals);
    REQUIRE(times.size() == 1);
    return times.front();
  };
  CHECK(once(MusicSignal::breakdown) / dance_bar == Approx(17.5).margin(0.5));
  CHECK(once(MusicSignal::build) / dance_bar == Approx(22.5).margin(1.5));
  CHECK(once(MusicSignal::drop) - 24 * dance_bar == Approx(0.04).margin(0.04));

  CHECK(show.score(4.1) == 1);
  CHECK(f_measure(downbeats(show.truth(9)), downbeats(show.found(9))) == 1);
  for (const Event& event : show.run.events()) {
    if (event.position > at_seconds(15)) CHECK(event.bpm.value == Approx(dance_bpm).margin(0.15));
  }
}

TEST_CASE("energy falls in a break and comes back, whatever the gain") {
  Recording track = dance_track();
  const float gain = GENERATE(1.0F, 0.02F);
  for (float& sample : track.samples) sample *= gain;
  Show show(track);
  CHECK(show.until(15 * dance_bar).run.follower().energy() > 0.8);
  CHECK(show.until(20 * dance_bar).run.follower().energy() < 0.5);
  CHECK(show.until(30 * dance_bar).run.follower().energy() > 0.7);
}

TEST_CASE("a fill, a bar's rest and an MC are no break, and move nothing") {
  Show show(Recording{24000}
                .play(groove(15))
                .play({.bpm = dance_bpm, .bars = 1, .drums = "s..s..s..s.sssss"})
                .play(groove(7))
                .play({.bpm = dance_bpm, .bars = 1, .rhythm = false})
                .play(groove(16))
                .talk_over(28 * dance_bar, 12));
  CHECK(show.to_end().score(4.1) == 1);
  CHECK(breaks_in(show.found(12)) == 0);
  CHECK(times_of(MusicSignal::breakdown, show.run.signals()).empty());
  CHECK(times_of(MusicSignal::drop, show.run.signals()).empty());
}

TEST_CASE("the phrase is found from the changes when listening starts in the middle of one") {
  const Recording whole = dance_track();
  const double start = 2.6 * dance_bar;
  Recording late{whole.rate, {whole.part(start).begin(), whole.part(start).end()}};
  Show show(late);
  const BeatList found = show.to_end().found(25 * dance_bar - start);
  REQUIRE(found.size() > 50);
  for (const Beat& beat : found)
    CHECK(beat.in_phrase == std::llround((beat.time + start) / dance_bar * 4) % 32 + 1);
}

TEST_CASE("a song after a silence is told, and starts its own phrases") {
  Show show(Recording{24000}.play(groove(11)).rest(4).play({.bpm = 100, .bars = 8}));
  const double start = 11 * dance_bar + 4;
  const auto songs = times_of(MusicSignal::song, show.to_end().run.signals());
  REQUIRE(songs.size() == 2);
  CHECK(songs[1] - start == Approx(2).margin(2));
  for (const Beat& beat : show.found(start + 10))
    CHECK(beat.in_phrase == std::llround((beat.time - start) / 0.6) + 1);
}

TEST_CASE("a cut to another song breaks the count once at most") {
  Recording mix = Recording{24000}.play(groove(16));
  mix.samples.resize(mix.samples.size() - 17000);
  const double cut = mix.seconds();
  Show show(mix.play({.bpm = 101, .bars = 12}));
  CHECK(breaks_in(show.to_end().found(15)) <= 1);
  CHECK(f_measure(downbeats(show.truth(cut + 14)), downbeats(show.found(cut + 14))) == 1);
  CHECK(times_of(MusicSignal::song, show.run.signals()).size() == 2);
}

TEST_CASE("a stated metre is counted from the first tick") {
  const auto [meter, beats, drums] =
      GENERATE(std::tuple{Meter{5, 4}, 5, "khshkhkhsh"}, std::tuple{Meter{6, 8}, 2, "khhshh"});
  Show show(Recording{24000}.play({.bpm = 96, .bars = 60 / beats, .beats_in_bar = beats, .drums = drums}),
            {.meter = meter});
  show.to_end();
  CHECK(f_measure(downbeats(show.truth(15.1)), downbeats(show.found(15.1))) == 1);
  CHECK(std::ranges::max(show.found(0), {}, &Beat::place).place == beats);
}
