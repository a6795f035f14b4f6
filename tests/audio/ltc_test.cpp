// LTC out and in, with no device.
#include "tests/support/ltc.hpp"

#include <random>

#include "daemon/audio/ltc_decoder.hpp"
#include "daemon/audio/ltc_writer.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

/// Four seconds, with the turn of a minute in them.
std::vector<float> written(int rate, TimecodeRate code, double pace = 1, std::optional<Loop> loop = {}) {
  LtcWriter writer(rate);
  writer.plan({100, at_seconds(58), pace, loop, {FrameLabel::of(13, 0, 0, 0), code}});
  std::vector<float> samples(4 * static_cast<std::size_t>(rate));
  writer.write(0, samples);
  return samples;
}

const auto all_rates = {TimecodeRate::fps24, TimecodeRate::fps25, TimecodeRate::drop_frame,
                        TimecodeRate::fps30};

}  // namespace

TEST_CASE("every frame of a day has one label, and drop-frame keeps to the clock") {
  for (const TimecodeRate code : all_rates) {
    for (std::int64_t frame = 0; frame < 2'000'000; frame += 599)
      REQUIRE(frame_of(label_of(frame, code), code) == frame);
  }
  CHECK(to_string(label_of(1800, TimecodeRate::drop_frame)) == "00:01:00:02");
  CHECK(frame_of(parse_frame_label("1:00:00"), TimecodeRate::drop_frame) == 107'892);
}

TEST_CASE("each frame of LTC starts at its position, at every rate") {
  const int rate = GENERATE(44'100, 48'000);
  const TimecodeRate code = GENERATE(from_range(all_rates));
  const double fps = frames_per_second(code);
  const std::vector<HeardLtc> heard = read_ltc(written(rate, code), rate / fps);
  REQUIRE(static_cast<double>(heard.size()) > 3.8 * fps);
  const double start = HeardLtc{.hours = 13, .drops = code == TimecodeRate::drop_frame}.time(fps) + 58;
  for (const HeardLtc& one : heard)
    REQUIRE(one.time(fps) - start == Approx((one.frame - 100) / rate).margin(5e-6));
}

TEST_CASE("LTC goes round a loop with the sound") {
  const std::vector<HeardLtc> heard =
      read_ltc(written(48'000, TimecodeRate::fps25, 1, Loop{at_seconds(58), at_seconds(59)}), 1920);
  CHECK(heard.size() >= 97);
  CHECK(std::ranges::all_of(heard, [](const HeardLtc& one) { return one.seconds == 58; }));
}

TEST_CASE("LTC is read at any rate and speed, quiet, upside down, noisy and damaged") {
  constexpr int rate = 48'000;
  const TimecodeRate code = GENERATE(from_range(all_rates));
  const auto [pace, gain] = GENERATE(table<double, float>({{1, 1}, {1, -0.02F}, {0.8, 1}, {1.25, 3}}));
  CAPTURE(static_cast<int>(code), pace, gain);
  std::vector<float> samples = written(rate, code, pace);
  std::mt19937 random(1);
  for (float& sample : samples)
    sample = gain * (sample + static_cast<float>(random() % 1000) * 4e-5F - 0.02F);
  // One bit is turned from a zero into a one, or the other way round.
  for (float& sample : std::span(samples).subspan(150'010)) sample = -sample;

  LtcDecoder decoder(rate);
  std::vector<LtcFrame> frames;
  for (std::size_t first = 0; first < samples.size(); first += 256)
    decoder.feed(static_cast<std::int64_t>(first), std::span(samples).subspan(first, 256), {}, frames);
  LtcReader reader;
  int count = 0;
  for (const LtcFrame& frame : frames) {
    for (const TimecodeReading& reading : reader.read(frame)) {
      // Off its speed, the rate is known only once a second has ended.
      if (pace != 1 && reading.time < StreamTime{1400ms}) continue;
      const Position position =
          FrameScale{FrameLabel::of(13, 0, 0, 0), reading.rate}.position_at(reading.frames);
      REQUIRE(to_seconds(position) - 58 ==
              Approx((to_seconds(reading.time.time_since_epoch()) - 100.0 / rate) * pace).margin(100e-6));
      ++count;
    }
  }
  CHECK(count > (pace == 1 ? 3.7 : 2.3) * pace * frames_per_second(code));
}

TEST_CASE("LTC is found after a pause in which the line hissed") {
  constexpr int rate = 48'000;
  // From under the code to as loud as it.
  const float hiss = GENERATE(0.002F, 0.05F, 0.25F);
  std::vector<float> samples(rate);
  std::mt19937 random(1);
  for (float& sample : samples) sample = hiss * (static_cast<float>(random() % 1000) / 500 - 1);
  std::ranges::copy(written(rate, TimecodeRate::fps25), std::back_inserter(samples));

  LtcDecoder decoder(rate);
  std::vector<LtcFrame> frames;
  for (std::size_t first = 0; first < samples.size(); first += 250)
    decoder.feed(static_cast<std::int64_t>(first), std::span(samples).subspan(first, 250), {}, frames);
  CHECK(frames.size() >= (hiss < 0.1F ? 98 : 90));
}
