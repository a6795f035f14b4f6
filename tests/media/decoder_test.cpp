// Decoding what libsndfile encodes, which takes no other program.
#include "tests/media/known_sound.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::string_literals;

TEST_CASE("each common format is exact, also after seeks, joined to itself, and cut short") {
  const std::string name = GENERATE("a.wav", "a.flac", "a.ogg", "a.opus", "a.mp3");
  CAPTURE(name);
  const SoundFolder folder;
  constexpr double length = 8.5;
  const std::string bytes = bytes_of(folder.source(length, 48'000, 2, name));
  check_whole(folder.path(name), length);

  const auto joined = open_audio_file(folder.write("joined " + name, bytes + bytes));
  CHECK(seconds_of(*joined) == 2 * length);
  check_on_time(*joined, length, 2 * length, length);

  const auto cut = open_audio_file(folder.write("cut " + name, bytes.substr(0, bytes.size() / 2)));
  CHECK_THAT(cut->take_fault().value_or(""), mentions(name + ": the file is cut short, and ends at "));
  check_on_time(*cut, 0, 2);
}

TEST_CASE("Vorbis has its true length, wherever its pages and its short blocks fall") {
  const Scratch folder;
  for (int step = 1; step <= 40; ++step) {
    std::vector<float> samples(static_cast<std::size_t>(step) * step * 131);
    std::uint32_t seed = step;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      seed = seed * 1'664'525 + 1'013'904'223;
      samples[i] =
          (static_cast<float>(seed >> 8) / 0x1p24F - 0.5F) * (i % (2000 + 37 * step) < 100 ? 1 : 0.02F);
    }
    CAPTURE(step);
    const auto source = open_audio_file(folder.write_audio("a.ogg", samples, 44'100));
    CHECK(source->format().frames == std::ssize(samples));
    CHECK(!source->take_fault());
  }
}

TEST_CASE("a tag becomes one line of UTF-8, whatever it claims to be") {
  const SoundFolder folder;
  const std::string mp3 = bytes_of(folder.source(0.5, 48'000, 2, "a.mp3"));
  const auto title_of = [&](const std::string& bytes) {
    return hold_audio_file(folder.write("b.mp3", bytes)).title;
  };
  CHECK(title_of(mp3).empty());
  CHECK(title_of(id3v2("TIT2", "\0D\xe9j\xe0 vu"s) + mp3) == "Déjà vu");
  CHECK(title_of(id3v2("TIT2", "\0Déjà vu"s) + mp3) == "Déjà vu");
  CHECK(title_of(id3v2("TIT2", "\0\x82\xb3\x82\xad\x82\xe7\x82\xcc\x89\xcc"s) + mp3) == "さくらの歌");
  CHECK(title_of(id3v2("TIT2", "\0one\ntwo\x1b"s) + mp3) == "one two");
  CHECK(title_of(mp3 + id3v1("Caf\xe9 noir")) == "Café noir");
}

TEST_CASE("samples that are no numbers are silent") {
  const SoundFolder folder;
  const auto source = open_audio_file(folder.write_audio("a.wav", {0.5F, NAN, INFINITY, 0.25F}, 48'000));
  CHECK(first_channel(*source, 0, 4) == std::vector{0.5F, 0.0F, 0.0F, 0.25F});
}

TEST_CASE("what is no audio, or is past the limits, is refused with its cause") {
  const Scratch folder;
  check_refused(folder.path("missing.mp3"), "No such file");
  check_refused(folder.path(), "a folder");
  check_refused(folder.write("empty.mp3", ""), "the file is empty");
  for (const std::string name : {"page.mp3", "page.flac", "page.m4a", "page.ogg", "page.nfo", "page"})
    check_refused(folder.write(name, "<html><body>404: that song has moved.</body></html>\n"), "not audio");
  check_refused(folder.write("zeros.mp3", std::string(3'000'000, '\0')), "not audio");
  check_refused(folder.write_audio("none.wav", {}, 48'000), "the audio is empty");
  check_refused(folder.write_audio("slow.wav", std::vector<float>(999), 999),
                "999 Hz is outside 1000 to 768000");
  check_refused(folder.write_audio("wide.wav", std::vector<float>(6500), 8000, 65),
                "65 channels; the limit is 64");
  check_refused(folder.write("list.mp3", "#EXTM3U\nslow.wav\n"), "a playlist");
}
