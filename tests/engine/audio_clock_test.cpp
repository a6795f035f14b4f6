#include "daemon/engine/audio_clock.hpp"

#include <random>

#include "tests/support/catch.hpp"

using namespace tactus;
using namespace std::chrono_literals;

TEST_CASE("after 24 hours on a card 200 ppm out, the error of the last minute is that of the first") {
  const double drift = GENERATE(200e-6, -200e-6);
  constexpr int rate = 48'000;
  constexpr std::int64_t buffer = 8192;
  const DaemonTime start{1000s};
  const auto truth = [&](std::int64_t frame) {
    return start + from_seconds(static_cast<double>(frame) / rate / (1 + drift));
  };
  AudioClock clock(start);
  clock.open(rate);
  std::mt19937 random(1);
  std::exponential_distribution<double> lateness(1 / 30e-6);
  Duration first_minute{};
  Duration last_minute{};
  for (std::int64_t frame = 0; frame < std::int64_t{86'400} * rate; frame += buffer) {
    clock.add({frame, buffer, truth(frame) - 40ms + from_seconds(lateness(random)), 40ms});
    const std::int64_t second = frame / rate;
    if (second < 5 || (second >= 65 && second < 86'340)) continue;
    Duration& worst = second < 65 ? first_minute : last_minute;
    worst = std::max(worst, std::chrono::abs(clock.line().forward(clock.time_of(frame)) - truth(frame)));
  }
  CHECK(first_minute < 60us);
  CHECK(last_minute < 60us);
  CHECK(clock.xruns() == 0);
}
