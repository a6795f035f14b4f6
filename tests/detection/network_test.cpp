#include "daemon/detection/networks/network.hpp"

#include <fstream>
#include <numbers>

#include "daemon/detection/features.hpp"
#include "daemon/detection/form/beat_features.hpp"
#include "daemon/detection/vectors.hpp"
#include "tests/support/catch.hpp"

using namespace tactus::detect;

namespace {

// As in tools/training/reference.py.
constexpr int seconds = 30;
constexpr double beat_seconds = 0.4321;

float reference_sample(std::int64_t n) {
  const double noise = static_cast<double>((n * n % 65521 * 31 + n * 17) % 2003) / 1001 - 1;
  const double cycles = static_cast<double>(n * (110 + 55 * (n / 48000)) % sample_rate) / sample_rate;
  return static_cast<float>(0.5 * noise * std::exp(static_cast<double>(n % 12000) / -900) +
                            0.2 * std::sin(2 * std::numbers::pi * cycles));
}

template <class Shape>
void check_against(const std::string& file, const std::vector<typename Network<Shape>::Input>& inputs) {
  Network<Shape> network;
  Hindsight<Shape> hindsight;
  typename Hindsight<Shape>::Answers live, whole;
  for (const auto& input : inputs) {
    live.push_back(network.next(input));
    hindsight.add(network.hidden(), whole);
  }
  hindsight.finish(whole);
  REQUIRE(whole.size() == inputs.size());

  std::ifstream reference(TACTUS_REFERENCES "/" + file);
  std::size_t last = 0;
  for (std::size_t step = 0; reference >> step; last = step) {
    CAPTURE(file, step);
    for (const auto values :
         std::array<std::span<const float>, 3>{inputs.at(step), live[step], whole[step]}) {
      for (const float value : values) {
        double expected = NAN;
        reference >> expected;
        REQUIRE(value == Approx(expected).margin(0.01));
      }
    }
  }
  CHECK(last + 1 == inputs.size());
}

}  // namespace

TEST_CASE("features and inference match the trainer's, with any vectors") {
  Spectrum spectrum;
  Semitones semitones;
  FeatureExtractor extractor;
  std::vector<Features> frames;
  std::vector<BeatSound> sounds(static_cast<std::size_t>(seconds / beat_seconds) + 1);
  for (std::int64_t frame = 0; frame < std::int64_t{seconds} * frame_rate; ++frame) {
    std::array<float, frame_samples> samples{};
    for (int i = 0; i < frame_samples; ++i) samples[i] = reference_sample(frame * frame_samples + i);
    frames.push_back(extractor.next(spectrum.next(samples), semitones.next(samples)));
    const double beats = static_cast<double>(frame + 1) * frame_seconds / beat_seconds;
    sounds[static_cast<std::size_t>(beats)].add(extractor.texture(), fraction(beats));
  }
  BeatFeatures features;
  std::vector<Network<OfBeats>::Input> beats(sounds.size() - 1);
  for (std::size_t beat = 0; beat < beats.size(); ++beat)
    beats[beat] = features.next(sounds[beat], beat_seconds);

  for (const bool wide : {false, true}) {
    may_use_wide_vectors = wide;
    check_against<OfFrames>("frames_reference.txt", frames);
    check_against<OfBeats>("beats_reference.txt", beats);
  }
}

TEST_CASE("the frames that listening passes over change nothing for the others") {
  Network<OfFrames> every, strided;
  for (int frame = 0; frame < 600; ++frame) {
    Features features{};
    for (int i = 0; i < OfFrames::inputs; ++i) features[i] = reference_sample(frame * 131 + i * 7);
    const auto logits = every.next(features);
    if (frame % OfFrames::stride == 0) {
      REQUIRE(strided.next(features) == logits);
    } else {
      strided.pass(features, OfFrames::fine);
    }
  }
}

TEST_CASE("a transform of any size finds a sine at its level") {
  const int size = GENERATE(128, 256, 1024, 4096);
  const int bin = size / 5;
  std::vector<float> samples(size);
  for (int i = 0; i < size; ++i)
    samples[i] = static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * bin * i / size + 1));
  const std::vector<float> magnitudes = Fourier(size).of(samples);
  for (int i = 0; i < size / 2; ++i)
    REQUIRE(magnitudes[i] == Approx(i == bin ? 0.5 : std::abs(i - bin) == 1 ? 0.25 : 0).margin(1e-5));
}

TEST_CASE("the weights are under 2 MB") { CHECK(frame_weights().size() + beat_weights().size() < 2'000'000); }
