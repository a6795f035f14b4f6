// The motion helpers on the offline clock, in virtual time. Single values are among the shared vectors.
#include <tactus/client.hpp>
#include <tactus/motion.hpp>

#include <algorithm>
#include <limits>

#include "tests/support/allocations.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace std::chrono_literals;

namespace {

/// A game at 120 BPM that makes its first poll at time 0.
struct MovingGame {
  explicit MovingGame(const OfflineOptions& options = {}) : client(Client::offline(options)) { at(0s); }
  const Frame& at(Duration time) { return client.poll(LocalTime{1000h} + time); }
  Client client;
};

OfflineOptions song(const TempoPlan& plan) {
  Chart chart{.tempo = TempoMap(plan), .has_tempo = true, .notes = {{at_seconds(60)}}};
  normalize(chart);
  return {.chart = std::make_shared<const Chart>(std::move(chart))};
}

/// What `draw(frame, step)` gives at each 1/30 s of six seconds, when it is called `fps` times a second.
template <class Draw>
std::vector<double> film(int fps, Draw draw) {
  MovingGame game({.bpm = {133}});
  std::vector<double> values;
  for (int i = 1; i <= 6 * fps; ++i) {
    const Duration time = Duration{1s} * i / fps;
    const double value = draw(game.at(time), time - Duration{1s} * (i - 1) / fps);
    if (i % (fps / 30) == 0) values.push_back(value);
  }
  return values;
}

template <class Draw>
double gap_between_30_and_240_fps(Draw draw) {
  const std::vector<double> slow = film(30, draw);
  const std::vector<double> fast = film(240, draw);
  REQUIRE(std::ranges::max(slow) - std::ranges::min(slow) > 0.2);
  double gap = 0;
  for (std::size_t i = 0; i < slow.size(); ++i) gap = std::max(gap, std::abs(slow[i] - fast.at(i)));
  return gap;
}

auto floating(const Buoyancy& water, Floater floater) {
  return [=](const Frame& frame, Duration step) mutable { return water.move(floater, frame, step); };
}

}  // namespace

TEST_CASE("pulses and approaches are the same at 30 and 240 fps") {
  for (const Tick tick : {Tick::beat, Tick::bar, Tick::division}) {
    const Pulse pulse{.on = tick, .division = {1.0 / 3}};
    CHECK(gap_between_30_and_240_fps([&](const Frame& frame, Duration) { return pulse.scale(frame); }) <
          1e-6);
  }
  CHECK(gap_between_30_and_240_fps([](const Frame& frame, Duration) {
          const Approach fan{.layout = Layout::fan};
          return fan.place(2, fan.progress(frame, at_seconds(3))).x;
        }) < 1e-6);
}

TEST_CASE("floating is alike at 30 and 240 fps") {
  const double height = GENERATE(3.0, -4.0);
  const Buoyancy water =
      GENERATE(Buoyancy{}, Buoyancy{.damping = 0}, Buoyancy{.wave_unit = WaveUnit::per_beat},
               Buoyancy{.strength = 80, .damping = 0.02, .top_speed = 2},
               Buoyancy{.strength = 40, .damping = 0.02, .stop_at_surface = true});
  CHECK(gap_between_30_and_240_fps(floating(water, {.height = height})) < 0.02);
}

TEST_CASE_METHOD(MovingGame, "a pulse follows pauses, seeks, long frames and the practice speed") {
  const Pulse pulse;
  CHECK(pulse.scale(at(0s)) == Approx(1.3));
  CHECK(pulse.scale(at(60050ms)) == Approx(1.2));
  client.pause();
  CHECK(pulse.scale(at(60060ms)) == 1);
  client.seek(at_seconds(2));
  CHECK(pulse.scale(at(61s)) == 1);
  client.play();
  CHECK(pulse.scale(at(61100ms)) == Approx(1.1));
  client.send({"speed", {0.5}});
  client.seek(at_seconds(1));
  CHECK(pulse.scale(at(61150ms)) == Approx(1.2));
}

TEST_CASE("a pulse falls only where a beat sounds") {
  const Pulse pulse;
  CHECK(pulse.scale(MovingGame({.start_delay = 1s}).at(550ms)) == Approx(1.2));
  MovingGame stop(song({.tempos = {{{}, {60}}}, .stops = {{{1}, 1s}, {{3}, 1s, true}}}));
  CHECK(pulse.scale(stop.at(1050ms)) == Approx(1.2));
  CHECK(pulse.scale(stop.at(2050ms)) == 1);
  CHECK(pulse.scale(stop.at(4050ms)) == 1);
  CHECK(pulse.scale(stop.at(5050ms)) == Approx(1.2));
  MovingGame warp(song({.tempos = {{{}, {60}}}, .warps = {{{0.5}, {1.5}}}}));
  CHECK(pulse.scale(warp.at(550ms)) == 1);
  CHECK(pulse.scale(warp.at(1050ms)) == Approx(1.2));
}

TEST_CASE_METHOD(MovingGame, "a note waits in a pause and follows a seek") {
  const Approach approach;
  CHECK(approach.progress(at(1250ms), at_seconds(2)) == Approx(0.25));
  client.pause();
  CHECK(approach.progress(at(9s), at_seconds(2)) == Approx(0.25));
  client.seek(at_seconds(2));
  CHECK(approach.progress(at(10s), at_seconds(2)) == Approx(1));
}

TEST_CASE("an object comes to rest where lift meets gravity, and bobs there by the amplitude") {
  const std::vector<double> heights = film(30, floating({.level = 7}, {.height = 6.5}));
  CHECK(std::ranges::max(heights) == Approx(6.7).margin(0.002));
  CHECK(std::ranges::min(heights) == Approx(6.3).margin(0.002));
  CHECK(film(30, floating({.wave_amplitude = 0}, {.height = 1})).back() == Approx(-0.5).margin(0.01));
}

TEST_CASE_METHOD(MovingGame, "a pause stills a wave in beats, and not one in hertz") {
  at(125ms);
  client.pause();
  Floater floater{.height = -0.5};
  const Buoyancy musical{.wave_unit = WaveUnit::per_beat};
  CHECK(musical.move(floater, at(1s), 100ms) == Approx(-0.3));
  CHECK(musical.move(floater, at(1100ms), 100ms) == Approx(-0.3));
  CHECK(Buoyancy{}.move(floater, at(1850ms), 750ms) == Approx(-0.7));
}

TEST_CASE_METHOD(MovingGame, "a long frame counts as a second, and a backward one as none") {
  const Frame& frame = at(0s);
  Floater floater{.height = 10};
  CHECK(Buoyancy{}.move(floater, frame, -1s) == 10);
  CHECK(Buoyancy{}.move(floater, frame, 1h) == Approx(7.5));

  const Buoyancy stiff{.strength = 1e6, .wave_amplitude = 0};
  floater = {.height = -3};
  for (int i = 0; i < 20; ++i) CHECK(std::abs(stiff.move(floater, frame, 1h)) < 3);
}

TEST_CASE("only an object that leaves the water loses its upward speed") {
  const auto highest = [](bool stop_at_surface, Floater floater) {
    return std::ranges::max(film(
        240, floating({.damping = 0, .wave_amplitude = 0, .stop_at_surface = stop_at_surface}, floater)));
  };
  CHECK(highest(false, {.height = -9}) == Approx(2.25).margin(0.01));
  CHECK(highest(true, {.height = -9}) == Approx(0).margin(0.01));
  CHECK(highest(true, {.height = 1, .speed = 5}) == Approx(3.5).margin(0.01));
}

TEST_CASE_METHOD(MovingGame, "bad settings are refused by name, and move nothing") {
  const Frame& frame = at(0s);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  CHECK_THROWS_WITH(Pulse{.recovery = 0s}.scale(frame), mentions("recovery"));
  CHECK_THROWS_WITH(Pulse{.peak = nan}.scale(frame), mentions("peak"));
  CHECK_THROWS_WITH((Pulse{Tick::division, {0}}.scale(frame)), mentions("division"));
  CHECK_THROWS_WITH(Approach{.lead = -1s}.progress(frame, {}), mentions("lead"));
  CHECK_THROWS_WITH(Approach{.lanes = 0}.place(0, 0), mentions("lanes"));
  CHECK_THROWS_WITH(Approach{}.place(0, nan), mentions("progress"));
  Floater floater{.height = 2};
  CHECK_THROWS_WITH(Buoyancy{.damping = 1}.move(floater, frame, 1s), mentions("damping"));
  CHECK_THROWS_WITH(Buoyancy{.strength = -1}.lift(floater, frame, 1s), mentions("strength"));
  CHECK_THROWS_WITH(Buoyancy{.level = nan}.move(floater, frame, 1s), mentions("level"));
  CHECK(floater.height == 2);
  floater.speed = nan;
  CHECK_THROWS_WITH(Buoyancy{}.move(floater, frame, 1s), mentions("speed"));
}

TEST_CASE_METHOD(MovingGame, "no helper allocates") {
  const Frame& frame = at(50ms);
  Floater floater{.height = -1};
  const std::size_t before = allocations();
  const double sum = Pulse{.on = Tick::division}.scale(frame) +
                     Approach{.layout = Layout::fan}.place(3, Approach{}.progress(frame, {})).y +
                     Buoyancy{}.move(floater, frame, 16ms) + Buoyancy{}.lift(floater, frame, 16ms).force;
  const std::size_t after = allocations();
  CHECK(after == before);
  CHECK(std::isfinite(sum));
}
