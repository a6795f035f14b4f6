// The follower alone, on estimates from a scripted tracker.
#include "daemon/detection/follower.hpp"

#include <tactus/error.hpp>

#include <random>

#include "lib/time/segments.hpp"
#include "tests/support/property.hpp"

using namespace tactus;
using namespace std::chrono_literals;

namespace {

struct Stage {
  /// The tracker hears `bpm` for `seconds`, with a downbeat at the time `origin`.
  Stage& hear(double seconds, double bpm, double origin = 0, float confidence = 0.9F, float rms = 0.1F) {
    for (const Position end = now + from_seconds(seconds); now < end;) {
      now += estimate_interval;
      const double beats = (to_seconds(now - latency) - origin) * bpm / 60 + 4000;
      const HeardPulse pulse{beats - std::floor(beats), {bpm}, static_cast<int>(beats) % 4, 4, confidence, 1};
      follower.hear({now - latency, {.rms = rms}, pulse}, now);
    }
    return *this;
  }
  Stage& hush(double seconds) { return hear(seconds, 120, 0, 0, 0); }
  Stage& obey(const Command& command) {
    follower.obey(parse_order(command).value, now);
    return *this;
  }

  double bpm() const { return follower.tempo()->bpm_at(now).value; }
  std::int64_t next_beat() const {
    return static_cast<std::int64_t>(follower.tempo()->beats_at(now).value) + 1;
  }
  double next_time() const {
    return to_seconds(follower.tempo()->position_at(Beats{static_cast<double>(next_beat())}));
  }
  /// How far the next beat is from the nearest multiple of `period`.
  double offset(double period) const { return std::remainder(next_time(), period); }
  double next_downbeat() const {
    return to_seconds(
        follower.tempo()->position_at(BarPosition{follower.tempo()->place_of(next_beat() - 1).bar + 1}));
  }

  Follower follower{{}};
  Position now;
  Duration latency = 20ms;
};

auto about(double value, double margin = 0.003) { return Approx(value).margin(margin); }

}  // namespace

TEST_CASE("beats are predicted through the input's latency") {
  Stage stage;
  stage.latency = GENERATE(0ms, 300ms);
  stage.hear(10.1, 120);
  CHECK(stage.follower.state() == State::locked);
  CHECK(stage.next_time() == about(10.5));
  CHECK(stage.next_downbeat() == about(12));
  CHECK(stage.bpm() == 120);
}

TEST_CASE("a passage that the tracker hears in another octave does not flip the BPM") {
  Stage stage;
  CHECK(stage.hear(40, 160).hear(12, 80).bpm() == about(160, 0.1));
  CHECK(stage.follower.state() == State::locked);
  CHECK(Stage().hear(1, 160).hear(4, 80).bpm() == about(80, 0.5));
}

TEST_CASE("double and halve hold until the music changes") {
  const auto [verb, factor] = GENERATE(std::pair{"double", 2.0}, std::pair{"halve", 0.5});
  Stage stage;
  CHECK(stage.hear(5, 120).obey({verb}).hear(200, 120).bpm() == about(120 * factor, 0.05));
  CHECK(stage.offset(0.5 / factor) == about(0));
  CHECK(stage.hear(5, 97).bpm() == about(97, 0.2));
}

TEST_CASE("a shift holds even when the tracker shifts too") {
  Stage stage;
  CHECK(std::abs(stage.hear(5, 120).obey({"shift"}).hear(30.1, 120).offset(0.5)) == about(0.25));
  CHECK(std::abs(stage.hear(30, 120, 0.25).offset(0.5)) == about(0.25));
  CHECK(stage.hush(4).hear(3, 120).offset(0.5) == about(0));
}

TEST_CASE("nudges add up, and auto drops them") {
  Stage stage;
  stage.hear(5.1, 120).obey({"nudge", {30}}).obey({"nudge", {"-10"}});
  CHECK(stage.hear(20, 120).offset(0.5) == about(0.02));
  CHECK(stage.obey({"auto"}).hear(1, 120).offset(0.5) == about(0));
}

TEST_CASE("downbeat makes the nearest beat the first of its bar") {
  const double pressed = GENERATE(10.4, 10.48, 10.6);
  Stage stage;
  stage.hear(pressed, 120).obey({"downbeat"}).hear(30.7 - pressed, 120);
  CHECK(stage.next_downbeat() == about(32.5));
  CHECK(stage.hear(0.3, 120).obey({"downbeat", {3}}).hear(3.1, 120).next_downbeat() == about(35.5));
}

TEST_CASE("hold keeps the tempo through other music") {
  Stage stage;
  CHECK(stage.hear(10, 120).obey({"hold"}).hear(20.1, 133).bpm() == 120);
  CHECK(stage.offset(0.5) == about(0, 0.01));
  CHECK(stage.hear(100, 133, 0, 0).follower.state() == State::coasting);
  CHECK(stage.obey({"hold", {"off"}}).hear(5, 133).bpm() == about(133, 0.2));
}

TEST_CASE("a range folds the tempo, and outlasts the song") {
  Stage stage;
  CHECK(stage.obey({"range", {100, 200}}).hear(5, 85).bpm() == about(170, 0.2));
  CHECK(stage.hush(4).hear(5, 70).bpm() == about(140, 0.2));
  CHECK(stage.obey({"range", {"120-130"}}).hush(4).hear(5, 100).follower.state() == State::listening);
}

TEST_CASE("a range that halves the tempo keeps the first and third beats") {
  Stage stage;
  stage.hear(GENERATE(5.1, 5.5), 150).obey({"range", {60, 110}}).hear(5, 150);
  CHECK(stage.offset(0.8) == about(0));
  CHECK(stage.bpm() == 75);
}

TEST_CASE("taps set the beat with no audio") {
  Stage stage;
  stage.hush(4.2);
  for (int tap = 0; tap < 5; ++tap) stage.obey({"tap"}).obey({"tap"}).hush(0.6);
  CHECK(stage.hush(20).follower.state() == State::coasting);
  CHECK(stage.bpm() == 100);
  CHECK(stage.offset(0.6) == about(0));
  CHECK(stage.follower.take_signals().empty());
  CHECK(stage.hear(5, 131).follower.state() == State::locked);
  CHECK(stage.follower.take_signals().at(0).id == "music/song");
  CHECK(stage.bpm() == about(131, 0.2));
}

TEST_CASE("taps overrule the tracker until the music changes") {
  Stage stage;
  stage.hear(6, 150);
  for (int tap = 0; tap < 4; ++tap) stage.obey({"tap"}).hear(0.6, 150);
  CHECK(stage.hear(60, 150).bpm() == 100);
  CHECK(stage.hear(5, 124).bpm() == about(124, 0.2));
}

TEST_CASE("rough taps choose the octave, and the music then makes them exact") {
  Stage stage;
  stage.hear(6.02, 120);
  for (const double gap : {0.96, 1.02, 0.98, 1.0}) stage.obey({"tap"}).hear(gap, 120);
  CHECK(stage.hear(30, 120).bpm() == about(60, 0.05));
  CHECK(stage.offset(1) == about(0));
}

TEST_CASE("it stops when the input dies, and after a long coast") {
  Stage stage;
  stage.hear(5, 120).follower.advance(stage.now + 3s);
  CHECK(stage.follower.state() == State::silent);
  Stage other;
  CHECK(other.hear(20, 120).hear(60, 77, 0, 0).follower.state() == State::coasting);
  CHECK(other.bpm() == about(120, 0.1));
  CHECK(other.hear(6, 77, 0, 0).follower.state() == State::listening);
}

TEST_CASE("a bad command is refused and changes nothing") {
  Stage stage;
  CHECK_THROWS_WITH(stage.obey({"double"}), mentions("needs a beat"));
  const auto map = stage.hear(5, 120).follower.tempo();
  for (const Command& command : std::vector<Command>{{"nudge"},
                                                     {"nudge", {"far"}},
                                                     {"range", {140, 70}},
                                                     {"range", {"fast"}},
                                                     {"hold", {"maybe"}},
                                                     {"downbeat", {0}},
                                                     {"bpm", {-1}}}) {
    CHECK_THROWS_AS(stage.obey(command), Error);
  }
  CHECK_FALSE(Follower::takes(parse_order({"seek", {1}})));
  CHECK(stage.follower.tempo() == map);
  CHECK_THROWS_AS(Follower({.lowest = {140}, .highest = {70}}), Error);
}

TEST_CASE("whatever happens, settled beats stay, counts rise and the map fits a datagram") {
  const std::vector<Command> commands{
      {"tap"},  {"double"},           {"halve"},     {"shift"}, {"nudge", {-200}}, {"downbeat"}, {"hold"},
      {"auto"}, {"range", {70, 140}}, {"bpm", {333}}};
  check_property([&] {
    std::minstd_rand dice(any_int(1, 1'000'000));
    const auto roll = [&](int low, int high) { return low + static_cast<int>(dice() % (high - low + 1)); };
    Stage stage;
    std::int64_t beat = -1;
    std::int64_t bar = -1;
    const auto step = [&](auto change) {
      const auto before = stage.follower.tempo();
      const bool was_ticking = is_ticking(stage.follower.state());
      change();
      const TempoMap& map = *stage.follower.tempo();
      RC_ASSERT(tempo_segments(map).size() <= 16U);
      RC_ASSERT(meter_segments(map).size() <= 6U);
      if (!is_ticking(stage.follower.state())) return;
      if (!was_ticking) {
        RC_ASSERT(stage.next_beat() > beat);
        RC_ASSERT(stage.next_time() >= to_seconds(stage.now) + 0.04);
        beat = stage.next_beat() - 1;
      }
      const Beats next{static_cast<double>(beat + 1)};
      const Position due = map.position_at(next);
      if (was_ticking && std::min(due, before->position_at(next)) < stage.now + 40ms) {
        RC_ASSERT(std::chrono::abs(due - before->position_at(next)) < 1us);
      }
      if (due > stage.now + estimate_interval) return;
      const BeatPlace place = map.place_of(++beat);
      RC_ASSERT(place.bar >= bar + (place.beat_in_bar == 0 ? 1 : 0));
      bar = place.bar;
    };
    for (int scene = 0; scene < 25; ++scene) {
      const double bpm = roll(55, 215);
      const double origin = roll(0, 999) / 1000.0;
      const int kind = roll(0, 5);
      for (int frames = roll(1, kind == 0 ? 200 : 80); frames > 0; --frames) {
        step([&] { stage.hear(0.02, bpm, origin, kind > 1 ? 0.9F : 0, kind > 0 ? 0.1F : 0); });
      }
      const Command& command = commands[roll(0, 9)];
      step([&] {
        try {
          stage.obey(command);
        } catch (const Error& refusal) {
          RC_ASSERT(std::string(refusal.what()).starts_with(command.verb));
        }
      });
    }
  });
}
