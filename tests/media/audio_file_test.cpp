// Files that change while they are in use.
#include "daemon/media/audio_file.hpp"

#include "lib/files/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
namespace fs = std::filesystem;

namespace {

constexpr int rate = 48'000;
constexpr int seconds = 16;

/// Noise, so that each second takes up as much of the file, and is unlike any other.
std::string write_song(const Scratch& folder, const std::string& name, int at_rate = rate,
                       std::uint32_t seed = 1) {
  std::vector<float> samples(std::size_t{seconds} * rate);
  for (float& sample : samples) {
    seed = seed * 1'664'525 + 1'013'904'223;
    sample = static_cast<float>(seed >> 8) / 0x1p25F - 0.25F;
  }
  return folder.write_audio(name, samples, at_rate);
}

/// In blocks, as a player reads it.
std::vector<float> second_of(SampleSource& source, int second) {
  constexpr std::size_t block = 1000;
  std::vector<float> samples(rate);
  for (std::size_t at = 0; at < samples.size(); at += block)
    source.read(std::int64_t{second} * rate + static_cast<std::int64_t>(at),
                std::span(samples).subspan(at, block));
  return samples;
}

/// For each second from `first` on: `=` if it is the song's, `_` if it is silent, and `?` otherwise.
class Comparison {
 public:
  explicit Comparison(const std::string& file) {
    const auto source = open_audio_file(file);
    for (int second = 0; second < seconds; ++second) song_.push_back(second_of(*source, second));
    CHECK(!source->take_fault());
  }

  std::string of(SampleSource& source, int first = 0, int end = seconds) const {
    std::string marks;
    for (int second = first; second < end; ++second) {
      const std::vector<float> heard = second_of(source, second);
      // A lossy decoder takes a moment to settle after a seek.
      const bool same = std::equal(heard.begin() + rate / 4, heard.end(), song_[second].begin() + rate / 4,
                                   [](float a, float b) { return std::abs(a - b) < 0.01; });
      marks += same ? '=' : (std::ranges::count(heard, 0.0F) == rate ? '_' : '?');
    }
    return marks;
  }

 private:
  std::vector<std::vector<float>> song_;
};

void check_told_once(SampleSource& source, const std::string& text) {
  CHECK_THAT(source.take_fault().value_or(""), mentions(text));
  for (int second = 0; second < seconds; ++second) second_of(source, second);
  CHECK(!source.take_fault());
}

const std::vector<std::string> every_format{"a.wav", "a.flac", "a.ogg", "a.opus", "a.mp3"};

}  // namespace

TEST_CASE("audio plays on unchanged when its name is removed or given to another file") {
  const Scratch folder;
  const std::string name = GENERATE(from_range(every_format));
  CAPTURE(name);
  const std::string file = write_song(folder, name);
  const Comparison song(file);
  const SourceFactory open = hold_audio_file(file).open;
  REQUIRE(
      !platform::move_over(folder.write_audio("other.wav", std::vector<float>(9000, 0.5F), 22'050), file));
  CHECK(song.of(*open()) == std::string(seconds, '='));
  fs::remove(file);
  CHECK(song.of(*open(), 7, 9) == "==");
  CHECK(open()->format().rate == rate);
  CHECK(!open()->take_fault());
}

TEST_CASE(
    "audio that is cut short while in use plays as far as it goes, after a seek too, and says so once") {
  const Scratch folder;
  const std::string name = GENERATE(from_range(every_format));
  CAPTURE(name);
  const std::string file = write_song(folder, name);
  const Comparison song(file);
  const SourceFactory open = hold_audio_file(file).open;
  const auto source = open();
  CHECK(song.of(*source, 0, 2) == "==");
  fs::resize_file(file, fs::file_size(file) / 2);
  CHECK(song.of(*source, 2, 6) == "====");
  CHECK(song.of(*source, 10) == "______");
  CHECK(song.of(*source, 1, 3) == "==");
  check_told_once(*open(), name + ": the file was changed after it was loaded");
}

TEST_CASE("audio that is written over is never played at the wrong rate") {
  const Scratch folder;
  const std::string file = write_song(folder, "a.wav");
  const Comparison song(file);
  const SourceFactory open = hold_audio_file(file).open;
  const auto source = open();
  CHECK(song.of(*source, 0, 1) == "=");
  write_song(folder, "a.wav", 22'050, 2);
  CHECK(song.of(*source, 1, 3) == "__");
  CHECK(song.of(*open(), 5, 7) == "__");
  check_told_once(*source, "a.wav: the file was written over with other audio");
  write_song(folder, "a.wav");
  CHECK(song.of(*source, 1, 3) == "==");
}

TEST_CASE("audio that gets a longer tag while in use stays in step") {
  const Scratch folder;
  const std::string file = write_song(folder, "a.mp3");
  const Comparison song(file);
  const auto source = open_audio_file(file);
  CHECK(song.of(*source, 0, 2) == "==");
  folder.write("a.mp3",
               std::string("ID3\3\0\0\0\1\0\0", 10) + std::string(1 << 14, '\0') + read_file(file, 16));
  CHECK(song.of(*source, 2, 5) == "===");
  check_told_once(*source, "a.mp3: the file was changed after it was loaded");
}

TEST_CASE("a WAV that states the greatest length is not cut short") {
  const Scratch folder;
  const Comparison wav(write_song(folder, "a.wav"));
  std::string bytes = read_file(folder.path("a.wav"), 16);
  bytes.replace(4, 4, 4, '\xff').replace(bytes.find("data") + 4, 4, 4, '\xff');
  const auto piped = open_audio_file(folder.write("b.wav", bytes));
  CHECK(wav.of(*piped) == std::string(seconds, '='));
  CHECK(!piped->take_fault());
}
