// Each kind of good file has its true length, and its sound on time.
#include <thread>

#include "tests/media/encoded.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::string_literals;

namespace {

/// Not a whole number of any codec's packets.
constexpr double length = 5.31;

std::string reversed(std::string bytes) {
  std::ranges::reverse(bytes);
  return bytes;
}

/// Like a picture, it has bytes that look like the start of a frame.
std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  std::uint32_t seed = 7;
  for (char& byte : bytes) byte = static_cast<char>((seed = seed * 1'664'525 + 1'013'904'223) >> 24);
  return bytes;
}

std::string ape_tag() {
  const std::string item = reversed(four_bytes(20'000)) + "\2\0\0\0Cover\0"s + random_bytes(20'000);
  const auto end = [&](std::size_t flags) {
    return "APETAGEX" +
           reversed(four_bytes(flags) + four_bytes(1) + four_bytes(item.size() + 32) + four_bytes(2000)) +
           std::string(8, '\0');
  };
  return end(0xa000'0000) + item + end(0x8000'0000);
}

}  // namespace

TEST_CASE("every format that can state its delay and length is exact, also after seeks") {
  const auto [name, options, rate] = GENERATE(table<std::string, std::string, int>({
      {"a.wav", "", 44'100},
      {"a.wav", "-c:a pcm_s24le -rf64 always", 96'000},
      {"a.wav", "-seekable 0", 44'100},
      {"a.aiff", "", 44'100},
      {"a.caf", "", 44'100},
      {"a.caf", "-c:a alac", 44'100},
      {"a.caf", "-seekable 0", 44'100},
      {"a.mp4", "-c:a mp3", 44'100},
      {"a.flac", "", 44'100},
      {"a.flac", "-seekable 0", 44'100},
      {"a.wv", "", 44'100},
      {"a.tta", "", 44'100},
      {"a.mp3", "-b:a 192k", 44'100},
      {"a.mp3", "-q:a 4", 48'000},
      {"a.mp3", "-b:a 32k", 16'000},
      {"a.m4a", "", 44'100},
      {"a.m4a", "-c:a alac", 44'100},
      {"a.ogg", "", 44'100},
      {"a.oga", "-c:a flac", 44'100},
      {"a.opus", "", 48'000},
      {"a.opus", "-frame_duration 60 -page_duration 100000", 48'000},
      {"a.mka", "-c:a flac", 44'100},
      {"a.webm", "-c:a libopus", 48'000},
  }));
  CAPTURE(name, options);
  const Encoder folder;
  check_whole(folder.ffmpeg(folder.source(length, rate), options, name), length);
}

TEST_CASE("a sample of a few milliseconds has its true length") {
  const std::string name = GENERATE("a.wav", "a.flac", "a.ogg", "a.opus", "a.mp3", "a.m4a");
  CAPTURE(name);
  const Encoder folder;
  check_whole(folder.ffmpeg(folder.source(0.05), "", name), 0.05);
}

TEST_CASE("a format that cannot state its delay is what FFmpeg decodes, also after seeks") {
  const auto [name, options, delay] = GENERATE(table<std::string, std::string, int>({
      {"a.mp3", "-q:a 2 -write_xing 0", 1105},
      {"a.mp2", "", 481},
      {"a.wav", "-c:a mp3", 1105},
      {"a.aac", "", 1024},
      {"a.ac3", "", 256},
      {"a.wav", "-c:a adpcm_ms", 0},
  }));
  CAPTURE(name, options);
  const Encoder folder;
  const std::string file = folder.ffmpeg(folder.source(length, 44'100), options, name);
  const auto source = open_audio_file(file);
  CHECK(source->format().frames == std::ssize(bytes_of(folder.ffmpeg(file, "-ac 1 -f u8", "decoded"))));
  check_on_time(*source, 0.05, length - 0.1, delay / 44'100.0);
  CHECK(!source->take_fault());
}

TEST_CASE("WMA is on time, and at most a packet too long") {
  const Encoder folder;
  const auto source = open_audio_file(folder.ffmpeg(folder.source(length, 44'100), "", "a.wma"));
  CHECK(seconds_of(*source) == Approx(length).margin(0.05));
  check_on_time(*source, 0, length - 0.05);
}

TEST_CASE("AAC with a tag between its frames goes on with no gap") {
  const Encoder folder;
  const std::string aac = folder.bytes("a.aac", "", 2);
  const double seconds = seconds_of(*open_audio_file(folder.path("a.aac")));
  const auto source = open_audio_file(folder.write("b.aac", aac + id3v2("TIT2", "\0B"s) + aac));
  CHECK(seconds_of(*source) == Approx(2 * seconds));
  const double start = seconds + 1024 / 48'000.0;
  check_on_time(*source, start, start + 2, start);
  first_channel(*source, 0, source->format().frames);
  CHECK(!source->take_fault());
}

TEST_CASE("HE-AAC has twice the rate that its track counts in") {
  const Encoder folder;
  std::string bytes = folder.bytes("a.m4a", "", length, 22'050);
  // FFmpeg cannot encode the high band. Announcing one at 44.1 kHz makes the decoder go through its filters.
  const auto source =
      open_audio_file(folder.write("b.m4a", bytes.replace(bytes.rfind("\x56\xe5\0"s), 3, "\x56\xe5\xa0")));
  CHECK(source->format().rate == 44'100);
  CHECK(seconds_of(*source) == Approx(length).margin(0.001));
  constexpr double filter_delay = 962 / 44'100.0;
  check_on_time(*source, filter_delay, length, filter_delay);
}

TEST_CASE("a film's sound is on its picture's timeline") {
  const auto [name, options] = GENERATE(table<std::string, std::string>({
      {"a.mp4", ""},
      {"a.mov", "-c:a pcm_s16le"},
      {"a.mkv", "-c:a aac"},
      {"a.mkv", "-c:a ac3"},
      {"a.webm", "-c:v libvpx -c:a libopus"},
      {"a.webm", "-c:v libvpx -c:a libvorbis"},
      {"a.avi", "-c:a pcm_s16le"},
      {"a.ts", ""},
      {"a.ogv", "-c:v libtheora -c:a libvorbis"},
  }));
  CAPTURE(name, options);
  const Encoder folder;
  check_whole(folder.ffmpeg(folder.source(length), "FILM " + options, name), length, 0.035);
}

TEST_CASE("a film's sound may start late or pause, and its default stream is the one that plays") {
  const Encoder folder;
  const std::string sound = folder.source(length);
  const auto late = open_audio_file(
      folder.ffmpeg(sound, "FILM -af asetpts=PTS+1/TB -c:a pcm_s16le", GENERATE("late.mkv", "late.mov")));
  CHECK(std::ranges::count(first_channel(*late, 0, 48'000), 0.0F) == 48'000);
  check_on_time(*late, 1, 1 + length, 1);

  const auto paused = open_audio_file(folder.ffmpeg(
      sound, "FILM -af asetnsamples=480,asetpts=PTS+gte(T\\,2)/TB -c:a pcm_s16le", "paused.mkv"));
  check_on_time(*paused, 0, 2);
  check_on_time(*paused, 3, 1 + length, 1);
  CHECK(!paused->take_fault());

  check_whole(folder.ffmpeg(sound,
                            "FILM -map 1 -map 0 -map 0 -filter:a:0 volume=0 -disposition:a:0 0 "
                            "-disposition:a:1 default -c:a flac",
                            "two.mkv"),
              length);
}

TEST_CASE("an MP3 is the same whatever is around it, and whatever it is called") {
  const Encoder folder;
  folder.ffmpeg(folder.source(length, 44'100), "", "plain.wav");
  REQUIRE(run({"lame", "--quiet", "-V2", "-p", folder.path("plain.wav"), folder.path("a.mp3")}).status == 0);
  const std::string mp3 = bytes_of(folder.path("a.mp3"));
  const std::string picture = id3v2("APIC", "\0image/jpeg\0\3\0"s + random_bytes(2'000'000));
  const std::string wave =
      bytes_of(folder.ffmpeg(folder.path("a.mp3"), "-c copy -seekable 0", "wrapped.wav"));
  const std::vector<std::pair<std::string, std::string>> files{
      {"picture.mp3", picture + mp3},
      {"picture.wav", picture + std::string(3000, '\0') + mp3},
      {"two tags.mp3", id3v2("TIT2", "\0A"s) + picture + mp3},
      {"ends.mp3", mp3 + ape_tag() + id3v1("A")},
      {"trailing.mp3", mp3 + random_bytes(5000)},
      {"junk.mp3", random_bytes(777) + mp3},
      {"more junk", random_bytes(200'000) + mp3},
      {"wrapped.mp3", wave.substr(0, wave.find("data") + 8) + mp3},
      {"http:100%d \xe9\xff.ogg", mp3},
  };
  for (const auto& [name, bytes] : files) {
    CAPTURE(name);
    check_whole(folder.write(name, bytes), length);
  }
}

TEST_CASE("joined files play one after another, each without its own delay and padding") {
  struct Piece {
    std::string name;
    int rate = 0;
    int channels = 0;
  };
  const auto [first, between, second] = GENERATE(table<Piece, std::string, Piece>({
      {{"a.mp3", 44'100, 2}, "", {"a.mp3", 44'100, 2}},
      {{"a.mp3", 44'100, 2}, ape_tag() + id3v1("A"), {"a.mp3", 44'100, 2}},
      {{"a.mp3", 22'050, 1}, "", {"a.mp3", 48'000, 2}},
      {{"a.ogg", 44'100, 2}, "", {"a.ogg", 44'100, 2}},
      {{"a.ogg", 48'000, 2}, "", {"a.ogg", 32'000, 1}},
      {{"a.opus", 48'000, 1}, "", {"a.opus", 48'000, 2}},
      {{"a.ogg", 44'100, 2}, "", {"a.opus", 48'000, 2}},
      {{"a.flac", 44'100, 2}, "", {"a.flac", 44'100, 2}},
      {{"a.wav", 44'100, 2}, "", {"a.wav", 48'000, 1}},
  }));
  CAPTURE(first.name, first.rate, second.name, second.rate, between.size());
  const Encoder folder;
  // With these flags the links of a chain share a serial number, as they do when a file is joined to itself.
  const std::string one = folder.bytes(first.name, "-fflags bitexact", 2.5, first.rate, first.channels);
  const std::string two = folder.bytes(second.name, "-fflags bitexact", 2.5, second.rate, second.channels);
  const auto source = open_audio_file(folder.write(first.name, one + between + two + one));
  CHECK(seconds_of(*source) == 7.5);
  CHECK(source->format().rate == std::max(first.rate, second.rate));
  CHECK(source->format().channels == 2);
  for (const double start : {2.5, 0.0, 5.0}) check_on_time(*source, start, start + 2.5, start);
  for (const std::int64_t second_of_file : {1, 3}) {
    std::vector<float> frame(2);
    source->read(second_of_file * source->format().rate + 10, frame);
    CHECK(frame[1] == Approx(frame[0]).margin(0.01));
  }
  CHECK(!source->take_fault());
}

TEST_CASE("a file with no info frame may be joined to others, with tags between") {
  const Encoder folder;
  const std::string tagged = folder.bytes("a.mp3", "", 2.5);
  const std::string bare = folder.bytes("b.mp3", "-write_xing 0 -id3v2_version 0", 2.5);
  const double bare_seconds = seconds_of(*open_audio_file(folder.path("b.mp3")));
  const auto source =
      open_audio_file(folder.write("c.mp3", tagged + bare + id3v1("A") + id3v2("TIT2", "\0B"s) + bare));
  CHECK(seconds_of(*source) == Approx(2.5 + 2 * bare_seconds));
  for (const double start : {2.5 + 1105 / 48'000.0, 2.5 + bare_seconds + 1105 / 48'000.0})
    check_on_time(*source, start, start + 2.5, start);
  CHECK(!source->take_fault());
}

TEST_CASE("an M4A from iTunes, which has a tag in place of an edit list, is exact") {
  const Encoder folder;
  std::string bytes = folder.bytes("a.m4a", "-use_editlist 0 -metadata comment=" + std::string(200, 'x'), 2);
  const auto box = [](const std::string& name, const std::string& content) {
    return four_bytes(content.size() + 8) + name + content;
  };
  std::string figures = " 00000000 00000400 00000100 0000000000017318";
  figures.resize(200 - 48, ' ');
  const std::string tag =
      box("----", box("mean", "\0\0\0\0com.apple.iTunes"s) + box("name", "\0\0\0\0iTunSMPB"s) +
                      box("data", four_bytes(1) + four_bytes(0) + figures));
  bytes.replace(bytes.find("\251cmt") - 4, tag.size(), tag);
  check_whole(folder.write("b.m4a", bytes), 0x17318 / 48'000.0);
}

TEST_CASE("an edit list that starts far into the sound is obeyed") {
  const Encoder folder;
  const std::string whole = folder.ffmpeg(folder.source(length), "", "a.m4a");
  REQUIRE(
      run({"ffmpeg", "-v", "error", "-ss", "1.5", "-i", whole, "-c", "copy", folder.path("b.m4a")}).status ==
      0);
  const auto source = open_audio_file(folder.path("b.m4a"));
  CHECK(seconds_of(*source) == Approx(length - 1.5).margin(0.001));
  check_on_time(*source, 0.04, length - 1.5, -1.5);
}

TEST_CASE("a picture in an audio file changes nothing") {
  const Encoder folder;
  const std::string sound = folder.source(length);
  for (const std::string name : {"a.m4a", "a.flac"})
    check_whole(
        folder.ffmpeg(sound, "FILM -filter:v trim=end_frame=1 -c:v png -disposition:v attached_pic", name),
        length);
  // In base 64: a front cover, `image/png`, 1 by 1, with 75,000 bytes.
  const std::string picture =
      "AAAAAwAAAAlpbWFnZS9wbmcAAAAAAAAAAQAAAAEAAAAYAAAAAAABJPgA" + std::string(100'000, 'A');
  for (const std::string name : {"a.ogg", "a.opus"})
    check_whole(folder.ffmpeg(sound, "-metadata METADATA_BLOCK_PICTURE=" + picture, name), length);
}

TEST_CASE("title and artist come from the tags") {
  const std::string name = GENERATE("a.mp3", "a.m4a", "a.flac", "a.ogg", "a.opus", "a.wav", "a.wma", "a.mka");
  CAPTURE(name);
  const Encoder folder;
  const HeldAudio audio =
      hold_audio_file(folder.ffmpeg(folder.source(0.5), "-metadata title=새벽 -metadata artist=Björk", name));
  CHECK(audio.title == "새벽");
  CHECK(audio.artist == "Björk");
}

TEST_CASE("several threads read one file at once", "[threads]") {
  const Encoder folder;
  const SourceFactory open =
      hold_audio_file(folder.ffmpeg(folder.source(2), "", GENERATE("a.mp3", "a.m4a"))).open;
  const std::vector<float> alone = first_channel(*open(), 0, 96'000);
  std::vector<std::vector<float>> heard(3);
  {
    std::vector<std::jthread> threads;
    threads.reserve(heard.size());
    for (std::vector<float>& own : heard)
      threads.emplace_back([&] { own = first_channel(*open(), 0, 96'000); });
  }
  CHECK(std::ranges::count(heard, alone) == 3);
}
