#include "daemon/detection/network.hpp"

#include <fstream>
#include <numbers>

#include "daemon/detection/weights.hpp"
#include "tests/support/catch.hpp"

using namespace tactus::detect;

namespace {

/// The signal of tools/training/reference.py.
float reference_sample(std::int64_t n) {
  const double noise = static_cast<double>((n * n % 65521 * 31 + n * 17) % 2003) / 1001 - 1;
  const double cycles = static_cast<double>(n * (220 + 55 * (n / 48000)) % sample_rate) / sample_rate;
  return static_cast<float>(0.5 * noise * std::exp(static_cast<double>(n % 12000) / -900) +
                            0.2 * std::sin(2 * std::numbers::pi * cycles));
}

}  // namespace

TEST_CASE("features and inference match the trainer's") {
  std::ifstream reference(TACTUS_NETWORK_REFERENCE);
  Spectrum spectrum(Spectrum::Scale::wide);
  FeatureExtractor extractor;
  Network network;
  Features features{};
  Evidence evidence{};
  std::int64_t frames = 0;
  const auto matches_next = [&](float value) {
    double expected = NAN;
    reference >> expected;
    REQUIRE(value == Approx(expected).margin(5e-4));
  };
  for (std::int64_t frame = 0; reference >> frame;) {
    CAPTURE(frame);
    for (; frames <= frame; ++frames) {
      std::array<float, frame_samples> samples{};
      for (int i = 0; i < frame_samples; ++i) samples[i] = reference_sample(frames * frame_samples + i);
      features = extractor.next(samples, spectrum.next(samples));
      evidence = network.next(features);
    }
    for (const float value : features) matches_next(value);
    for (const float value : evidence.phase) matches_next(std::exp(value));
    for (const float value : evidence.tempo) matches_next(std::exp(value));
    for (const float value : evidence.bar) matches_next(std::exp(value));
    matches_next(evidence.music);
  }
  CHECK(frames == 500);
}

TEST_CASE("the weights are under 1 MB") { CHECK(weights_file().size() < 1'000'000); }
