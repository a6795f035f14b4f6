#include "lib/time/clock_line.hpp"
#include "lib/time/duration.hpp"
#include "lib/time/segments.hpp"
#include "tests/time/any_plan.hpp"

using namespace tactus;
using namespace std::chrono_literals;

namespace {

double seconds_at(const TempoMap& map, double quarters) {
  return to_seconds(map.position_at(Quarters{quarters}));
}
Position any_position() { return Position{any_int(-8'000'000, 30'000'000) * 1us}; }
bool near(Position a, Position b) { return std::chrono::abs(a - b) <= 10ns; }

/// The seconds from quarter 0 to a whole number of thirds, summed third by third from the plan alone.
double walked_seconds(const TempoPlan& plan, int thirds) {
  const auto third_of = [](Quarters place) { return std::lround(place.value * 3); };
  auto tempos = plan.tempos;
  std::ranges::stable_sort(tempos, {}, &TempoPlan::Tempo::at);
  double seconds = 0;
  for (int third = 0; third <= thirds; ++third) {
    for (const auto& stop : plan.stops) {
      if (third_of(stop.at) == third && (third < thirds || stop.delay)) seconds += to_seconds(stop.length);
    }
    Bpm bpm;
    for (const auto& tempo : tempos) {
      if (third_of(tempo.at) <= third || tempo.at == tempos.front().at) bpm = tempo.bpm;
    }
    const bool warped = std::ranges::any_of(plan.warps, [&](const auto& warp) {
      return third_of(warp.from) <= third && third < third_of(warp.to);
    });
    if (third < thirds && !warped) seconds += 20 / bpm.value;
  }
  return seconds;
}

}  // namespace

TEST_CASE("a steady tempo is exact far from beat 0, and before it") {
  const TempoMap map(Bpm{140}, {3, 4}, at_seconds(0.25));
  CHECK(map.position_at(Beats{140 * 60 * 24}) == Position{24h + 250ms});
  CHECK(map.position_at(Beats{-7}) == Position{-2750ms});
  CHECK(map.place_of(-1).bar == -1);
  CHECK(map.place_of(-1).beat_in_bar == 2);
  CHECK(map.position_at(BarPosition{2, {1, 3}}) == map.position_at(Beats{7}));
  CHECK(map.position_at(BarPosition{5, {1, 7}}) == map.position_at(BarPosition{5, {27, 189}}));
}

TEST_CASE("BPM counts quarters, while beats follow the metre and start afresh at each bar line") {
  const TempoMap map(TempoPlan{.tempos = {{{}, {60}}},
                               .meters = {{0, {6, 8}, {}}, {1, {4, 4}, Quarters{2.5}}, {2, {2, 2}, {}}}});
  const std::vector<double> expected{0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 5.5, 7.5, 9.5};
  for (std::size_t beat = 0; beat < expected.size(); ++beat) {
    CHECK(map.position_at(Beats{static_cast<double>(beat)}) == at_seconds(expected[beat]));
  }
  CHECK(map.place_of(8).beats_in_bar == 3);
  CHECK(map.place_of(9).bar == 2);
  CHECK(map.beats_at(at_seconds(5.25)) == Beats{8.5});
}

TEST_CASE("a beat comes before its stop and after its delay, and a warp takes no time") {
  const TempoMap map(
      TempoPlan{.tempos = {{{}, {60}}}, .stops = {{{1}, 2s}, {{3}, 1s, true}}, .warps = {{{5}, {7}}}});
  CHECK(seconds_at(map, 1) == 1);
  CHECK(seconds_at(map, 2) == 4);
  CHECK(seconds_at(map, 3) == 6);
  CHECK(seconds_at(map, 6) == 8);
  CHECK(seconds_at(map, 8) == 9);
  CHECK(map.quarters_at(at_seconds(2.5)) == Quarters{1});
  CHECK(next_ticking(map, {4.5}) == Quarters{4.5});
  CHECK(next_ticking(map, {5}) == Quarters{7});
  CHECK(seconds_at(with_tempo_from(map, at_seconds(8), {120}), 6) == 8);
  CHECK(!next_ticking(TempoMap(TempoPlan{.tempos = {{{}, {60}}, {{4}, {1e6}}}}), {4}));
}

TEST_CASE("of two tempos at one place the later holds, also before that place") {
  CHECK(seconds_at(TempoMap(TempoPlan{.tempos = {{{4}, {100}}, {{4}, {60}}}}), 8) == 8);
}

TEST_CASE("ten thousand tempo changes gather no rounding error") {
  TempoPlan plan;
  for (int i = 0; i < 10'000; ++i) plan.tempos.push_back({{i * 1.0}, {i % 2 == 0 ? 70.0 : 210.0}});
  CHECK(near(TempoMap(plan).position_at(Beats{9'800}), at_seconds(5'600)));
}

TEST_CASE("a map agrees with a slow walk through its plan") {
  check_property([] {
    const TempoPlan plan = any_plan();
    const TempoMap map(plan);
    for (int third = 0; third < 70; ++third) {
      RC_ASSERT(near(map.position_at(Quarters{third / 3.0}),
                     plan.first_beat + from_seconds(walked_seconds(plan, third))));
    }
  });
}

TEST_CASE("conversions never run backwards, and undo each other outside stops") {
  check_property([] {
    const TempoMap map(any_plan());
    for (Position position{-4s + any_int(1, 999) * 1us}; position < Position{20s}; position += 171ms) {
      const Quarters quarters = map.quarters_at(position);
      RC_ASSERT(map.beats_at(position).value <= map.beats_at(position + 171ms).value);
      RC_ASSERT(std::abs(map.quarters_at(map.beats_at(quarters)).value - quarters.value) < 1e-9);
      if (map.quarters_at(position + 1us) > quarters) RC_ASSERT(near(map.position_at(quarters), position));
    }
  });
}

TEST_CASE("beats count through the bars with no gap") {
  check_property([] {
    const TempoMap map(any_plan());
    RC_ASSERT(map.place_of(0).bar == 0 && map.place_of(0).beat_in_bar == 0);
    for (int beat = -30; beat < 60; ++beat) {
      const BeatPlace place = map.place_of(beat);
      const BeatPlace next = map.place_of(beat + 1);
      RC_ASSERT(next.beat_in_bar == (place.beat_in_bar + 1) % place.beats_in_bar);
      RC_ASSERT(next.bar == place.bar + (next.beat_in_bar == 0 ? 1 : 0));
      if (place.beat_in_bar > 0) continue;
      RC_ASSERT(map.position_at(BarPosition{place.bar, {}}) == map.position_at(Beats{beat * 1.0}));
    }
  });
}

TEST_CASE("a map's plan builds it again") {
  check_property([] {
    const TempoMap map(any_plan());
    const TempoMap again(map.plan());
    for (int sixth = -30; sixth < 150; ++sixth) {
      const Quarters place{sixth / 6.0};
      RC_ASSERT(near(again.position_at(place), map.position_at(place)));
      RC_ASSERT(std::abs(again.beats_at(place).value - map.beats_at(place).value) < 1e-6);
      RC_ASSERT(next_ticking(again, place).value().value == Approx(next_ticking(map, place).value().value));
    }
  });
}

TEST_CASE("edits keep the past and the phase, and an excerpt agrees around its position") {
  check_property([] {
    const TempoMap map(any_plan());
    const Position position = any_position();
    const TempoMap faster = with_tempo_from(map, position, {300});
    const TempoMap part = excerpt(map, position, 4, 2);
    for (const Duration before : {0ms, 1ms, 700ms, 5000ms}) {
      RC_ASSERT(std::abs(faster.beats_at(position - before).value - map.beats_at(position - before).value) <
                1e-6);
    }
    RC_ASSERT(std::abs(faster.quarters_at(position + 1s).value - map.quarters_at(position).value - 5) < 1e-9);
    RC_ASSERT(part.beats_at(position).value == map.beats_at(position).value);
    RC_ASSERT(tempo_segments(part).size() <= 4U);

    const int beat = any_int(-10, 40);
    const TempoMap waltz = with_bar_from(map, beat, {3, 4});
    for (int earlier = beat - 12; earlier <= beat; ++earlier) {
      RC_ASSERT(near(waltz.position_at(Beats{earlier * 1.0}), map.position_at(Beats{earlier * 1.0})));
    }
    RC_ASSERT(waltz.place_of(beat + 3).beat_in_bar == 0);
    RC_ASSERT(waltz.place_of(beat).bar == map.place_of(beat - 1).bar + 1);
  });
}

TEST_CASE("impossible maps are refused with the cause") {
  for (const double bpm : {0.0, -120.0, std::nan(""), HUGE_VAL}) {
    CHECK_THROWS_WITH(TempoMap(Bpm{bpm}), mentions("BPM"));
  }
  CHECK_THROWS_WITH(TempoMap(Bpm{}, {4, 0}), mentions("4/0"));
  CHECK_THROWS_WITH(TempoMap(TempoPlan{}), mentions("needs a BPM"));
  CHECK_THROWS_WITH(TempoMap(TempoPlan{.tempos = {{}}, .stops = {{{1}, -1s}}}), mentions("stop"));
  CHECK_THROWS_WITH(TempoMap(TempoPlan{.tempos = {{}}, .warps = {{{2}, {1}}}}), mentions("forwards"));
  CHECK_THROWS_WITH(TempoMap(TempoPlan{.tempos = {{{}, {1e-5}}, {{1e9}, {}}}}), mentions("36 years"));
  CHECK_THROWS_WITH(map_of({{at_seconds(1)}, {at_seconds(0)}}, {{}}), mentions("forwards"));
}

TEST_CASE("absurd times saturate") {
  CHECK(from_seconds(1e300) == longest_duration);
  CHECK(from_seconds(std::nan("")) == 0s);
  CHECK(TempoMap().position_at(Beats{-HUGE_VAL}) == Position{-longest_duration});
  CHECK(TempoMap().position_at(Beats{std::nan("")}) == Position{});
}

TEST_CASE("a clock line converts both ways") {
  const ClockLine<LocalTime, Position> line{LocalTime{5s}, Position{1h}, 200e-6};
  CHECK(line.forward(LocalTime{1005s}) == Position{1h + 1000s + 200ms});
  CHECK(line.backward(Position{1h + 1000s + 200ms}) == LocalTime{1005s});
}
