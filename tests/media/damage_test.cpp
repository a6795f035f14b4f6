// Files that were cut short or damaged before they were loaded.
#include "tests/media/encoded.hpp"

using namespace tactus;
using namespace tactus::test;

TEST_CASE("a file that is cut short plays as far as it goes, and says so once, at the start") {
  const auto [name, options] = GENERATE(table<std::string, std::string>({
      {"a.wav", ""},
      {"a.aiff", ""},
      {"a.caf", ""},
      {"a.flac", ""},
      {"a.flac", "-seekable 0"},
      {"a.wv", ""},
      {"a.wma", ""},
      {"a.wav", "-rf64 always"},
      {"a.mp3", ""},
      {"a.ogg", "-page_duration 200000"},
      {"a.opus", "-page_duration 200000"},
      {"a.m4a", "-movflags faststart"},
      {"a.mp4", "FILM -movflags faststart"},
      {"a.mkv", "FILM -c:a flac"},
      {"a.avi", "FILM -c:a pcm_s16le"},
  }));
  CAPTURE(name, options);
  const Encoder folder;
  const std::string bytes = folder.bytes(name, options, 6);
  const auto source = open_audio_file(folder.write(name, bytes.substr(0, bytes.size() / 2)));
  CHECK_THAT(source->take_fault().value_or(""), mentions(name + ": the file is cut short, and ends at "));
  CHECK(seconds_of(*source) == Approx(2.7).margin(0.7));
  check_on_time(*source, 0, seconds_of(*source) - 0.05);
  first_channel(*source, 0, 7 * 48'000);
  CHECK(!source->take_fault());
}

TEST_CASE("what follows damage is on time, and the damage is told once") {
  const auto [name, options, delay] = GENERATE(table<std::string, std::string, int>({
      {"a.flac", "", 0},
      {"a.mp3", "-b:a 128k", 0},
      {"a.mp3", "-q:a 2", 0},
      {"a.mp3", "-b:a 128k -write_xing 0", 1105},
      {"a.ogg", "-page_duration 300000 -q:a 8", 0},
      {"a.opus", "-page_duration 300000", 0},
      {"a.m4a", "", 0},
      {"a.mka", "-c:a flac -cluster_time_limit 300", 0},
  }));
  const Encoder folder;
  const std::string whole = folder.bytes(name, options, 8, 44'100);
  const double start = delay / 44'100.0;
  const double length = seconds_of(*open_audio_file(folder.path(name)));
  std::string noise(name == "a.mka" ? 30'000 : 3000, '\0');
  std::uint32_t seed = 3;
  for (char& byte : noise) byte = static_cast<char>((seed = seed * 1'664'525 + 1'013'904'223) >> 24);
  std::vector<std::string> patches{noise, std::string(noise.size(), '\0')};
  // Bytes that are gone leave no trace in a file with neither times nor a count, and undo an index.
  if (delay == 0 && name != "a.m4a") patches.emplace_back();

  for (const std::string& patch : patches) {
    CAPTURE(name, options, patch.size(), patch == noise);
    const auto source = open_audio_file(
        folder.write(name, std::string(whole).replace(whole.size() / 2, noise.size(), patch)));
    CHECK(seconds_of(*source) == length);
    first_channel(*source, 0, source->format().frames);
    CHECK_THAT(source->take_fault().value_or(""), mentions(name + ": the file is damaged at "));
    check_on_time(*source, start, 3, start);
    check_on_time(*source, 5.5, 8, start);
    first_channel(*source, 0, source->format().frames);
    CHECK(!source->take_fault());
  }
}

TEST_CASE("a hole at the very start leaves the rest on time") {
  const auto [name, options, at] = GENERATE(table<std::string, std::string, std::size_t>(
      {{"a.mp3", "-q:a 2", 600}, {"a.opus", "", 1000}, {"a.flac", "", 8400}}));
  CAPTURE(name);
  const Encoder folder;
  const auto source =
      open_audio_file(folder.write(name, folder.bytes(name, options, 4).replace(at, 3000, 3000, 'U')));
  first_channel(*source, 0, 48'000);
  CHECK_THAT(source->take_fault().value_or(""), mentions("damaged at 0.0 s"));
  check_on_time(*source, 1.5, 4);
}

TEST_CASE("an MP3 with several holes, one of them long, stays on time between them") {
  const Encoder folder;
  std::string bytes = folder.bytes("a.mp3", "-b:a 320k", 16);
  constexpr std::size_t second = 40'000;
  bytes.replace(second, 500, 500, 'U').replace(4 * second, 8 * second, 8 * second, '\0');
  const auto source = open_audio_file(folder.write("a.mp3", bytes));
  CHECK_THAT(source->take_fault().value_or(""), mentions("damaged at 1.0 s"));
  check_on_time(*source, 1.2, 3.8);
  check_on_time(*source, 12.2, 16);
  CHECK(std::ranges::count(first_channel(*source, 5 * 48'000, 48'000), 0.0F) == 48'000);
}
