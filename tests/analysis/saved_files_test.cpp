// What an analysis leaves on the disk.
#include "daemon/analysis/cache.hpp"
#include "daemon/analysis/own_files.hpp"
#include "daemon/analysis/reports.hpp"
#include "daemon/media/audio_file.hpp"
#include "lib/files/files.hpp"
#include "tests/detection/synthesis.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
namespace fs = std::filesystem;

TEST_CASE("a file that is saved while Tactus writes is kept") {
  const Scratch folder;
  const OwnFile target(folder.file("a.json"), false);
  const auto fill = [&](const fs::path& draft) {
    folder.write("a.json", "mine");
    return write_bytes(draft, blank_checksum);
  };
  CHECK_THROWS_WITH(target.write(fill), mentions("is kept"));
  CHECK(read_file(target.path(), 1) == "mine");
  CHECK(folder.names().size() == 1);
}

TEST_CASE("a click track is written again under a long name in any script, until it is edited") {
  const Scratch folder;
  const std::string place = std::string(200, 'a') + "/" + std::string(100, 'b') + "/";
  const auto song = open_audio_file(folder.write_audio(place + "song.wav", std::vector<float>(4800), 48'000));
  const std::string name = place + GENERATE("クリック.wav", "щелчок.flac");
  for (int time = 0; time < 2; ++time) write_click_track(OwnFile(folder.file(name), false), *song, {});
  CHECK(open_audio_file(folder.file(name))->format().frames == 4800);
  folder.write(name, read_file(folder.file(name), 1) + "x");
  CHECK_THROWS_WITH(OwnFile(folder.file(name), false), mentions("has been edited"));
  CHECK_THROWS_WITH(OwnFile(folder.file("nowhere/a.wav"), false), mentions("no such folder"));
}

TEST_CASE("the cache saves the work until the file changes, and survives damage") {
  const Scratch folder;
  const fs::path audio = folder.file("song.wav");
  Recording{22050}.rest(0.5).play({.bpm = 124}).save(audio);
  bool worked = false;
  const auto look_up = [&](const std::string& cache) {
    worked = false;
    return analyze_cached(
               audio, platform::share_file(audio), {}, [&](double) { worked = true; }, folder.file(cache))
        .value();
  };
  const Analysis first = look_up("cache");
  CHECK(worked);
  CHECK(look_up("cache") == first);
  CHECK_FALSE(worked);

  fs::resize_file(folder.file("cache/" + folder.names("cache").at(0)), 30);
  CHECK(look_up("cache") == first);
  CHECK(worked);
  CHECK(look_up("song.wav/not a folder") == first);

  Recording{22050}.play({.bpm = 100}).save(audio);
  CHECK(look_up("cache").usual_bpm().value == Approx(100).margin(0.02));
}
