#include "daemon/songs/files/load_song.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

Song load(const SongRequest& request, const std::string& media = "") {
  const LoadHooks hooks{[](std::string_view, const std::filesystem::path&) { return [](double) {}; },
                        [](const std::string&) {}};
  return load_song(request,
                   MediaFolders(media.empty() ? std::vector<std::filesystem::path>{}
                                              : std::vector<std::filesystem::path>{media}),
                   hooks)
      .loaded.song;
}

}  // namespace

TEST_CASE("another machine reaches only the media folders, by links, dots and charts too") {
  const Scratch folder;
  const std::vector<float> quiet(4800);
  const std::string secret = folder.write_audio("media-private/secret.wav", quiet, 48'000);
  const std::string song = folder.write_audio("media/set/song.wav", quiet, 48'000);
  const std::string media = folder.path("media");
  std::filesystem::create_symlink(secret, folder.path("media/link.wav"));
  std::filesystem::create_directory_symlink(folder.path("media-private"), folder.path("media/door"));
  folder.write("media/leak.csv", "Sound0,../media-private/secret.wav\nBPM,120\nseq0:0,01");
  const auto remote = [](const std::string& file) {
    return SongRequest{.file = file, .bpm = Bpm{100}, .remote = true};
  };

  CHECK(load(remote("set/song.wav"), media).sound);
  CHECK(load(remote(song), media).sound);
  CHECK(load({.file = secret, .bpm = Bpm{100}}, media).sound);
  for (const std::string& file : std::vector<std::string>{secret, "../media-private/secret.wav", "link.wav",
                                                          "door/secret.wav", "absent.wav", "/dev/zero"}) {
    CHECK_THROWS_WITH(load(remote(file), media), mentions("is not in the daemon's media folders"));
  }
  CHECK_THROWS_WITH(load(remote("leak.csv"), media), mentions("cannot find its audio"));
  SongRequest with_chart = remote("set/song.wav");
  with_chart.chart = folder.write("outside.csv", "BPM,120\nseq0:0,01");
  CHECK_THROWS_WITH(load(with_chart, media), mentions("is not in the daemon's media folders"));
  CHECK_THROWS_WITH(load(remote(song)), mentions("no media folders"));
}

TEST_CASE("a stated tempo moves cues that stand on bars, and leaves notes that stand on seconds") {
  const Scratch folder;
  const Song script = load({.file = folder.write("a.csv", "BPM,140\nseq1:0,00 01 02"),
                            .bpm = Bpm{90},
                            .first_beat = at_seconds(0.5)});
  CHECK(script.chart->cues.at(0).time == script.tempo->position_at(BarPosition{1, {1, 3}}));
  CHECK(to_seconds(script.chart->cues.at(1).time) == Approx(0.5 + (4 + 8.0 / 3) / 1.5));
  const Song taps = load({.file = folder.write("a.json", R"({"notes": [{"track": 0, "targetTime": 700}]})"),
                          .bpm = Bpm{90},
                          .meter = Meter{3, 4}});
  CHECK(taps.chart->notes.at(0).time == at_seconds(0.7));
  CHECK(to_seconds(*taps.end) == Approx(2.7));
}
