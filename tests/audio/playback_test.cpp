// The reader, the mixer and the stamps, with no device and no waiting.
#include <deque>
#include <numbers>

#include "daemon/audio/mixer.hpp"
#include "daemon/audio/song_reader.hpp"
#include "daemon/audio/stream.hpp"
#include "daemon/media/audio_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

constexpr int rate = 48'000;

/// In stereo, interleaved.
std::vector<float> read_frames(const std::string& file, VoicePlan plan, int device_rate, std::size_t count,
                               std::int64_t lead_in = 0) {
  plan.sound = std::make_shared<const Sound>(Sound{hold_audio_file(file).open});
  const Sources sources = open_sources(*plan.sound);
  SongReader reader(sources, plan, device_rate, lead_in);
  std::vector<float> frames;
  while (frames.size() < 2 * count) std::ranges::copy(reader.next(), std::back_inserter(frames));
  frames.resize(2 * count);
  return frames;
}

std::vector<float> left_of(const std::vector<float>& frames) { return channel_of(frames, 0, 2); }

std::vector<float> sine(double hertz, double seconds) {
  std::vector<float> samples(static_cast<std::size_t>(seconds * rate));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] =
        static_cast<float>(0.8 * std::sin(2 * std::numbers::pi * hertz * static_cast<double>(i) / rate));
  }
  return samples;
}

float largest_step(const std::vector<float>& samples) {
  float largest = 0;
  for (std::size_t i = 1; i < samples.size(); ++i)
    largest = std::max(largest, std::abs(samples[i] - samples[i - 1]));
  return largest;
}

/// A mixer, with the test in the place of both the decode thread and the device.
struct Rig {
  Rig() { mixer.push(SetVolume{1}); }

  Voice& play(std::int64_t frame, const std::string& file, double from, std::size_t decoded = rate) {
    Voice& voice = voices.emplace_back(VoicePlan{std::make_shared<const Sound>()}, Routes{}, 2,
                                       frame - mixer.fade_frames(), 2 * rate);
    const auto frames = read_frames(file, {.start = at_seconds(from)}, rate, decoded, mixer.fade_frames());
    voice.samples.push(frames.data(), frames.size());
    mixer.push(Mixer::Switch{frame, &voice});
    return voice;
  }

  void render_to(std::size_t end) {
    while (heard.size() < end) {
      std::vector<float> buffer(2 * std::min<std::size_t>(333, end - heard.size()));
      mixer.render(std::ssize(heard), buffer);
      std::ranges::copy(left_of(buffer), std::back_inserter(heard));
    }
  }

  bool heard_as(std::size_t frame, const std::vector<float>& song, std::size_t from,
                std::size_t count) const {
    return std::ranges::equal(std::span(heard).subspan(frame, count), std::span(song).subspan(from, count));
  }

  Mixer mixer{rate, 2};
  std::deque<Voice> voices;
  std::vector<float> heard;
};

}  // namespace

TEST_CASE("every format and rate has its beats at the same times on every device, after a seek too") {
  const Scratch folder;
  const auto [name, file_rate] = GENERATE(table<std::string, int>({{"a.wav", 44'100},
                                                                   {"a.wav", 48'000},
                                                                   {"a.flac", 96'000},
                                                                   {"a.ogg", 44'100},
                                                                   {"a.opus", 48'000},
                                                                   {"a.mp3", 44'100}}));
  const std::string file = folder.write_audio(name, click_track(file_rate, 3, 120, 0.25), file_rate);
  for (const int device_rate : {44'100, 48'000}) {
    for (const auto& [from, speed] : {std::pair{0.0, 1.0}, {-0.2, 1.0}, {1.1, 1.0}, {1.1, 0.5}, {0.1, 2.0}}) {
      CAPTURE(name, file_rate, device_rate, from, speed);
      const auto clicks = find_clicks(
          left_of(read_frames(file, {.start = at_seconds(from), .speed = speed}, device_rate, device_rate)));
      REQUIRE(!clicks.empty());
      for (const FoundClick& click : clicks) {
        CHECK(std::remainder(from + click.frame / device_rate * speed - 0.25, 0.5) ==
              Approx(0).margin(25e-6));
      }
    }
  }
}

TEST_CASE("surround folds down to stereo with the centre in the middle") {
  const Scratch folder;
  const auto [name, centre] = GENERATE(table<std::string, std::size_t>({{"a.flac", 2}, {"a.ogg", 1}}));
  std::vector<float> samples(6UL * rate / 4);
  const std::vector<float> tone = sine(440, 0.25);
  for (std::size_t i = 0; i < tone.size(); ++i) samples[6 * i + centre] = tone[i];
  const auto frames = read_frames(folder.write_audio(name, samples, rate, 6), {}, rate, 6000);
  CHECK(std::ranges::max(left_of(frames)) > 0.2);
  CHECK(std::ranges::equal(left_of(frames), channel_of(frames, 1, 2),
                           [](float left, float right) { return std::abs(left - right) < 0.01; }));
}

TEST_CASE("surround is folded by the speakers that the file names") {
  class Bass final : public SampleSource {
   public:
    /// Left, right and bass, where three channels would otherwise end with the centre.
    Format format() const override { return {rate, 3, rate, 0b1011}; }
    void read(std::int64_t /*first*/, std::span<float> samples) override {
      for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = i % 3 == 1 ? 0 : 0.5F;
    }
  } source;
  FileReader reader(source, Sound{}.stems, {}, {}, 1, rate);
  const std::span<const float> frame = reader.next(1);
  CHECK(frame[0] == 0.5F);
  CHECK(frame[1] == 0);
}

TEST_CASE("a kept pitch stays as it is, and each click is where the timeline has it") {
  const Scratch folder;
  const double speed = GENERATE(0.5, 0.8, 1.25, 2.0);
  CAPTURE(speed);
  const VoicePlan plan{.start = at_seconds(0.1), .speed = speed, .keeps_pitch = true};
  const std::vector<float> tone =
      left_of(read_frames(folder.write_audio("a.wav", sine(440, 4), rate), plan, rate, 3 * rate / 2));
  int rises = 0;
  for (std::size_t i = rate / 2; i < tone.size(); ++i) rises += tone[i - 1] < 0 && tone[i] >= 0 ? 1 : 0;
  CHECK(rises == Approx(440).margin(2));

  const auto count = static_cast<std::size_t>(3 * rate / speed);
  const std::vector<float> clicks = left_of(
      read_frames(folder.write_audio("b.wav", click_track(rate, 4, 120, 0.25), rate), plan, rate, count));
  for (int beat = 0; beat < 6; ++beat) {
    const auto due = static_cast<std::ptrdiff_t>((0.15 + 0.5 * beat) / speed * rate);
    const auto peak = std::max_element(clicks.begin() + due - 2000, clicks.begin() + due + 2000);
    CHECK(static_cast<double>(peak - clicks.begin() - due) / 48 == Approx(0).margin(speed == 0.5 ? 7 : 3));
  }
}

TEST_CASE("a loop of no whole number of frames has its first beat on time in each of 1,000 passes") {
  const Scratch folder;
  const std::string file = folder.write_audio("a.wav", click_track(rate, 1, 120, 0.25), rate);
  const double length = 0.0212345;
  const Loop loop{at_seconds(0.25), at_seconds(0.25 + length)};
  const auto clicks =
      find_clicks(left_of(read_frames(file, {.start = at_seconds(0.24), .loop = loop}, rate, 1000 * 1020)));
  REQUIRE(clicks.size() >= 1000);
  double worst = 0;
  for (int pass = 0; pass < 1000; ++pass)
    worst = std::max(worst, std::abs(clicks[pass].frame - (0.01 + pass * length) * rate));
  CHECK(worst < 1);
}

TEST_CASE("a loop does not click, and a file that was made to loop is left as it is") {
  const Scratch folder;
  const std::vector<float> whole = sine(100, 0.1);
  const std::string file = folder.write_audio("whole.wav", whole, rate);
  const auto looped = [&](const std::string& path, double begin, double end) {
    return left_of(
        read_frames(path, {.loop = Loop{at_seconds(begin), at_seconds(end)}}, rate, 3 * whole.size()));
  };
  CHECK(std::ranges::equal(std::span<const float>(looped(file, 0, 0.1)).last(whole.size()), whole));
  CHECK(largest_step(looped(file, 0.0125, 0.0575)) < 0.025);
  CHECK(largest_step(looped(folder.write_audio("cut.wav", sine(100, 0.0625), rate), 0, 0.0625)) < 0.025);
}

TEST_CASE("play, seek, pause and volume are exact to the sample and free of clicks") {
  const Scratch folder;
  const std::vector<float> song = sine(100, 2);
  const std::string file = folder.write_audio("a.wav", song, rate);
  Rig rig;
  const Voice& first = rig.play(1001, file, 0.0025);
  rig.play(10'007, file, 1.0075);
  rig.mixer.push(SetVolume{0.5, 15'000});
  rig.render_to(20'000);
  // A pause that reaches the callback after its frame.
  rig.mixer.push(Mixer::Switch{19'000});
  rig.render_to(22'000);

  CHECK(rig.heard_as(1001, song, 120, 10'007 - 1001 - 192));
  CHECK(rig.heard_as(10'007, song, 48'360, 15'000 - 10'007));
  CHECK(rig.heard[18'000] == song[48'360 + 18'000 - 10'007] * 0.5F);
  CHECK(std::ranges::count(std::span(rig.heard).last(1800), 0.0F) == 1800);
  CHECK(largest_step(rig.heard) < 0.025);
  CHECK(first.retired);
  CHECK(rig.voices.back().retired);
  CHECK(rig.mixer.take_underruns() == 0);
}

TEST_CASE("after a slow disk the sound comes back where the song has got to, with no click") {
  const Scratch folder;
  const std::vector<float> song = sine(100, 2);
  const std::string file = folder.write_audio("a.wav", song, rate);
  Rig rig;
  Voice& voice = rig.play(1000, file, 0, 5100);
  rig.render_to(20'000);
  const auto rest = read_frames(file, {}, rate, rate, rig.mixer.fade_frames());
  voice.samples.push(&rest[10'200], rest.size() - 10'200);
  rig.render_to(30'000);
  CHECK(rig.heard[10'120] == 0);
  CHECK(rig.heard_as(21'000, song, 20'000, 9000));
  CHECK(largest_step(rig.heard) < 0.025);
  CHECK(rig.mixer.take_underruns() > 0);
}

TEST_CASE("a stamp has the stated latency until the device tells a believable one") {
  Stream stream({"card", rate, 2, false, {}, 30ms});
  std::array<float, 128> samples{};
  for (const auto& [told, stamped] :
       {std::pair{0.0, 30ms}, {-5.0, 30ms}, {1e9, 30ms}, {0.012, 12ms}, {0.0, 0ms}}) {
    stream.process({nullptr, samples.data(), 64, told}, {});
    Stamp stamp;
    REQUIRE(stream.stamps().pop(stamp));
    CHECK(stamp.latency == stamped);
  }
}

TEST_CASE(
    "input that is measured to come before it sounds is stamped so, and its first two channels are mixed") {
  Stream stream({"monitor", rate, 4, true, {}, 30ms});
  const std::array<float, 4> frame{0.25F, 0.5F, 1, 1};
  stream.process({.input = frame.data(), .frames = 1, .latency_seconds = -0.009, .latency_is_measured = true},
                 {});
  Stamp stamp;
  REQUIRE(stream.stamps().pop(stamp));
  CHECK(stamp.latency == 9ms);
  InputBlock block;
  REQUIRE(stream.input().pop(block));
  CHECK(block.samples[0] == 0.375F);
}

TEST_CASE("an input whose two channels cancel is heard") {
  Stream stream({"card", rate, 2, true, {}, 30ms});
  std::vector<float> samples;
  for (int frame = 0; frame < 512; ++frame) samples.insert(samples.end(), {0.25F, -0.25F});
  stream.process({.input = samples.data(), .frames = 512}, {});
  InputBlock block;
  REQUIRE((stream.input().pop(block) && stream.input().pop(block)));
  CHECK(block.samples[0] == 0.25F);
}
