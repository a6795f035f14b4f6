#include "daemon/media/keysounds/mix.hpp"

#include <algorithm>

#include "daemon/analysis/sound_file.hpp"
#include "tests/import/chart_files.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;

namespace {

constexpr int rate = 44'100;

/// `frame`, held for so many seconds.
void write_level(const std::filesystem::path& path, const std::vector<float>& frame, double seconds,
                 int file_rate = rate) {
  SF_INFO info{.samplerate = file_rate, .channels = static_cast<int>(frame.size())};
  info.format = (path.extension() == ".flac" ? SF_FORMAT_FLAC : SF_FORMAT_WAV) | SF_FORMAT_PCM_16;
  const SoundFile file = create_sound_file(path, info);
  REQUIRE(file);
  for (int i = 0; i < seconds * file_rate; ++i) sf_writef_float(file.get(), frame.data(), 1);
}

float level(SampleSource& source, std::int64_t frame, int channel = 0) {
  std::array<float, 2> samples{};
  source.read(frame, samples);
  return samples[channel];
}

auto about(double value) { return Approx(value).margin(1e-3); }

}  // namespace

TEST_CASE("keysounds are mixed to the frame, whatever their file's name, rate and channels") {
  const test::Scratch folder;
  write_level(folder.path("a.flac"), {0.25F}, 0.5);
  write_level(folder.path("b.wav"), {0.125F, -0.125F}, 0.25, 22'050);
  folder.write("damaged.wav", "RIFF");
  const Chart chart = parsed(".bms",
                             "#BPM 240\n#WAV01 A.WAV\n#WAV02 b.wav\n#WAV03 damaged.wav\n#WAV04 gone.wav\n"
                             "#00111:01\n#00101:00020304\n#00311:05");
  std::vector<double> progress;
  std::vector<std::string> missing;
  const auto source =
      mix_keysounds(chart, folder.path(), [&](double part) { progress.push_back(part); }, {}, &missing)();

  CHECK(source->format().rate == rate);
  CHECK(source->format().length() == from_seconds(3.5));
  CHECK(level(*source, rate - 1) == 0);
  CHECK(level(*source, rate) == about(0.25));
  CHECK(level(*source, rate * 11 / 8, 0) == about(0.375));
  CHECK(level(*source, rate * 11 / 8, 1) == about(0.125));
  CHECK(level(*source, rate * 3 / 2 + 1) == 0);
  CHECK(level(*source, rate, 1) == about(0.25));
  CHECK(missing == std::vector<std::string>{"damaged.wav", "gone.wav"});
  CHECK(std::ranges::is_sorted(progress));
  CHECK(progress.size() > 3);
  CHECK(progress.back() == 1);
}

TEST_CASE("a keysound cuts itself short, and a loud mix is turned down") {
  const test::Scratch folder;
  write_level(folder.path("a.wav"), {0.25F}, 1);
  write_level(folder.path("b.wav"), {0.875F}, 1);
  const std::string header = "#BPM 240\n#WAV01 a.wav\n#WAV02 b.wav\n";
  CHECK(level(*mix_keysounds(parsed(".bms", header + "#00001:0101"), folder.path(), {}, {})(),
              rate * 3 / 4) == about(0.25));
  const auto loud = mix_keysounds(parsed(".bms", header + "#00001:0102"), folder.path(), {}, {})();
  CHECK(level(*loud, rate * 3 / 4) == about(1));
  CHECK(level(*loud, 0) == about(0.25 / 1.125));
}

TEST_CASE("a sample that is cut short sounds as far as it goes, and is named") {
  const test::Scratch folder;
  write_level(folder.path("a.wav"), {0.25F}, 1);
  std::filesystem::resize_file(folder.path("a.wav"), std::filesystem::file_size(folder.path("a.wav")) / 2);
  std::vector<std::string> missing;
  const auto source =
      mix_keysounds(parsed(".bms", "#BPM 240\n#WAV01 a.wav\n#00001:01"), folder.path(), {}, {}, &missing)();
  CHECK(level(*source, rate / 4) == about(0.25));
  CHECK(missing == std::vector<std::string>{"a.wav"});
}

TEST_CASE("a file that may not be opened is not heard") {
  const test::Scratch folder;
  write_level(folder.path("a.wav"), {0.25F}, 0.1);
  const Chart chart = parsed(".bms", "#BPM 240\n#WAV01 a.wav\n#00001:01");
  CHECK(mix_keysounds(chart, folder.path(), {}, [](const auto&) { return true; }));
  CHECK_FALSE(mix_keysounds(chart, folder.path(), {}, [](const auto&) { return false; }));
}
