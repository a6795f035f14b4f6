// Games' charts with real audio, as the daemon loads them.

#include "daemon/songs/files/load_song.hpp"
#include "lib/import/reading.hpp"
#include "tests/import/zip_files.hpp"
#include "tests/songs/clicks_and_steps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
namespace fs = std::filesystem;

TEST_CASE("an .osz plays its audio, and keeps it through a save that leaves it alone") {
  const Scratch folder;
  const auto pack = [&](int notes, double click) {
    const std::string audio =
        importing::read_file(folder.write_audio("a.mp3", click_at(click, 44'100), 44'100));
    return write_zip(folder.path("set.osz"),
                     {{"a.osu", beatmap_text("A", notes, "../../a.mp3")}, {"../../a.mp3", audio}});
  };
  const FileAccess access({folder.path()}, {Rights::Kind::none});
  const LoadedSong first = load_song({pack(1, 0.5)}, access);
  CHECK(first.warnings.empty());
  CHECK(first_note(first.song) == 0.5);
  CHECK(difficulties_of("set.osz", access) == std::vector<std::string>{"A"});
  CHECK(describe_song({"set.osz"}, access).chart.length == from_seconds(1));

  const LoadedSong edited = load_song({pack(2, 0.5)}, access, {}, &first);
  CHECK(edited.song.chart->notes.size() == 2);
  CHECK(edited.song.sound == first.song.sound);
  CHECK(click_in(load_song({pack(2, 0.75)}, access, {}, &edited).song) == 0.75);
  CHECK(click_in(first.song) == 0.5);
  CHECK_FALSE(
      load_song({write_zip(folder.path("quiet.osz"), {{"a.osu", beatmap_text("A", 1)}})}, access).song.sound);
}

TEST_CASE("a fault in an archive's audio names the archive and the audio") {
  const Scratch folder;
  const std::string set =
      write_zip(folder.path("set.osz"), {{"a.osu", beatmap_text("A", 1, "a.ogg")}, {"a.ogg", "no sound"}});
  CHECK_THROWS_WITH(load_song({set}, FileAccess({})), mentions(set + ": a.ogg: "));
}

TEST_CASE("a chart tells its sender nothing of files that the sender may not read") {
  const Scratch folder;
  const std::string secret = folder.write_audio("private/secret.mp3", click_at(0.5, 44'100), 44'100);
  const std::string chart = folder.write("media/a.sm", steps_at(1, "../private/secret.mp3"));
  if (!folder.link("media/link.mp3", secret) ||
      !folder.link("media/banner.png", folder.write("private/a.png", "x")))
    warn_of_no_links();
  const FileAccess afar({folder.path("media")}, {Rights::Kind::none});

  const ChartAndAudio unseen = describe_song({chart}, afar);
  CHECK(unseen.chart.notes.at(0).time == at_seconds(1));
  CHECK(unseen.chart.banner.empty());
  CHECK_FALSE(unseen.has_audio);
  folder.write_audio("media/secret.wav", std::vector<float>(4800), 48'000);
  const ChartAndAudio with_secret = describe_song({chart}, afar);
  fs::remove(secret);
  CHECK(describe_song({chart}, afar).chart == with_secret.chart);
  CHECK(with_secret.has_audio);
}
