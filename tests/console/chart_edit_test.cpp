#include "daemon/console/chart_edit.hpp"

#include "daemon/songs/files/edited_chart.hpp"
#include "daemon/songs/files/load_set.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/path.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::console;
using namespace tactus::test;

namespace {

using Ids = std::vector<std::string>;

/// A media folder with four seconds of `song.wav`.
struct Studio {
  Studio() { folder.write_audio("song.wav", std::vector<float>(32'000), 8000); }

  SongRequest request(const std::string& file, const std::string& chart = "") const {
    return {.file = folder.path(file), .chart = chart.empty() ? "" : folder.path(chart)};
  }
  LoadedSong load(const SongRequest& asked) const { return load_song(asked, access); }
  Json open(const LoadedSong& song) const { return open_chart(song, nullptr, access, places); }
  Json save(const LoadedSong& song, const Json& edits) const {
    return save_chart(song, edits, access, places);
  }
  /// Gives the name of the file that it saves.
  std::string add_cue(const SongRequest& asked, const std::string& id) const {
    const LoadedSong song = load(asked);
    Json edits = open(song);
    edits["cues"].push_back({{"time", 3}, {"id", id}});
    return save(song, edits)["file"];
  }
  std::string text(const std::string& name) const { return read_file(folder.file(name), 1); }

  Scratch folder;
  FileAccess access{{folder.file()}};
  WritablePlaces places{{folder.file()}, {}};
};

Ids ids_of(const LoadedSong& song) {
  Ids ids(song.song.chart->cues.size());
  std::ranges::transform(song.song.chart->cues, ids.begin(), &Cue::id);
  return ids;
}

constexpr std::string_view sheet = "Time,Cue\n1,first\n";

}  // namespace

TEST_CASE("edited cues fire once, however the song is loaded afterwards, and the sheet is untouched") {
  const Studio studio;
  studio.folder.write("song.csv", sheet);
  CHECK(studio.add_cue(studio.request("song.wav", "song.csv"), "added") == "song.json");
  CHECK(studio.text("song.csv") == sheet);
  SongRequest listed = studio.request("song.wav");
  listed.staging.number = 1;
  for (const SongRequest& asked :
       {studio.request("song.wav", "song.csv"), studio.request("song.wav"), studio.request("song.json"),
        studio.request("song.json", "song.csv"), listed}) {
    const LoadedSong song = studio.load(asked);
    CHECK(ids_of(song) == Ids{"first", "added"});
    CHECK(song.warnings.empty());
    CHECK(song.song.sound);
  }
  studio.folder.write("other.csv", "Time,Cue\n2,other\n");
  CHECK(ids_of(studio.load(studio.request("song.wav", "other.csv"))) == Ids{"other"});

  std::filesystem::last_write_time(studio.folder.file("song.csv"),
                                   std::filesystem::file_time_type::clock::now() + std::chrono::hours{1});
  CHECK_THAT(studio.load(listed).warnings.at(0), mentions("song.csv has changed since"));
}

TEST_CASE("a file of another format, or of another song, keeps its name and its contents") {
  const Studio studio;
  const std::string other = GENERATE(R"({"notes": [{"track": 0, "targetTime": 500}]})", R"({"name": "mine"})",
                                     "{ broken", R"({"audio": "other.wav"})");
  studio.folder.write("song.json", other);
  CHECK(studio.add_cue(studio.request("song.wav"), "one") == "song.tactus.json");
  CHECK(studio.add_cue(studio.request("song.wav"), "two") == "song.tactus.json");
  CHECK(studio.text("song.json") == other);
  SongRequest listed = studio.request("song.wav");
  listed.staging.number = 1;
  CHECK(ids_of(studio.load(listed)) == Ids{"one", "two"});
}

TEST_CASE("each difficulty of a game's chart gets a chart of its own, with its notes") {
  const Studio studio;
  studio.folder.write("song.sm",
                      "#MUSIC:song.wav;#BPMS:0=120;#NOTES:dance-single::Easy:1::1000\n;#NOTES:dance-single::"
                      "Hard:9::1000\n0100\n;");
  SongRequest hard = studio.request("song.sm");
  hard.difficulty = "dance-single:Hard";
  CHECK(studio.add_cue(hard, "flash") == "song dance-single-hard.json");
  CHECK(ids_of(studio.load(hard)) == Ids{"flash"});
  CHECK(studio.load(hard).song.chart->notes.size() == 2);
  CHECK(ids_of(studio.load(studio.request("song.sm"))).empty());
}

TEST_CASE("a difficulty keeps its script in the name of its chart, and cannot name a folder") {
  const Studio studio;
  CHECK(platform::utf8_of(edited_names(studio.folder.path("song.wav"), "難/../Très")[0].filename()) ==
        "song 難----très.json");
}

TEST_CASE("a native chart keeps all that is not edited, and a copy keeps what was written by hand") {
  const Studio studio;
  const std::string typed =
      R"({"audio": "song.wav", /* mine */ "artist": "Us", "tempo": {"bpms": [{"quarter": 0, "bpm": 100}]},
    "notes": [{"time": 1, "lane": 2}], "cues": [{"time": 1, "end": 2, "id": "a", "arguments": [2, 2.0, "2", "two words", 1e-7]}]})";
  studio.folder.write("mine.json", typed);
  const LoadedSong song = studio.load(studio.request("mine.json"));
  Json edits = studio.open(song);
  CHECK(edits["cues"][0]["words"].get<std::string>().starts_with(R"(2 2 "2" "two words")"));
  edits["cues"].push_back({{"time", 2.5}, {"id", "b"}, {"words", R"(3 0.5 red "7" "a b")"}});
  const Json saved = studio.save(song, edits);
  CHECK(studio.text(saved["copy"]) == typed);

  Chart wanted = *song.song.chart;
  wanted.cues.push_back({at_seconds(2.5), "b", {3, 0.5, "red", "7", "a b"}});
  CHECK(*studio.load(song.request).song.chart == wanted);
  edits["version"] = saved["version"];
  CHECK(!studio.save(song, edits).contains("copy"));
}

TEST_CASE("a save never replaces what changed or appeared since the editor opened it") {
  const Studio studio;
  const bool existed = GENERATE(true, false);
  if (existed) studio.add_cue(studio.request("song.wav"), "old");
  const LoadedSong song = studio.load(studio.request("song.wav"));
  const Json edits = studio.open(song);
  const std::string theirs = GENERATE(R"({"cues": [{"time": 1, "id": "theirs"}]})", "not a chart");
  studio.folder.write("song.json", theirs);
  CHECK_THROWS_WITH(studio.save(song, edits), mentions("has changed since"));
  CHECK(studio.text("song.json") == theirs);
  CHECK(studio.folder.names() == Ids{"song.json", "song.wav"});
}

TEST_CASE("faulty edits are refused with their cause, and write nothing") {
  const Studio studio;
  const LoadedSong song = studio.load(studio.request("song.wav"));
  const auto [cue, cause] = GENERATE(
      table<std::string, std::string>({{R"({"time": 2, "end": 1, "id": "a"})", "ends before it starts"},
                                       {R"({"time": 1, "id": ")" + std::string(1000, 'x') + "\"}", "900"}}));
  Json edits = studio.open(song);
  edits["cues"].push_back(Json::parse(cue));
  CHECK_THROWS_WITH(studio.save(song, edits), mentions(cause));
  CHECK(studio.folder.names() == Ids{"song.wav"});
}

TEST_CASE("a chart is saved only in a media folder or beside the show's own files") {
  Studio studio;
  const Scratch elsewhere;
  const LoadedSong song = studio.load(studio.request("song.wav"));
  const Json edits = studio.open(song);
  studio.places = {{elsewhere.file()}, {elsewhere.file("set.m3u")}};
  CHECK_THAT(studio.open(song)["refusal"], mentions("outside the media folders"));
  CHECK_THROWS_WITH(studio.save(song, edits), mentions("outside the media folders"));

  studio.places = {{}, {studio.folder.file("song.wav")}};
  if (studio.folder.link("song.json", elsewhere.path("planted.json"))) {
    CHECK_THROWS_WITH(studio.save(song, edits), mentions("outside the media folders"));
    CHECK(elsewhere.names().empty());
    platform::remove_file(studio.folder.file("song.json"));
  }
  CHECK(studio.save(song, edits)["file"] == "song.json");
}

TEST_CASE("the waveform has each sound in its own 2 ms") {
  const Studio studio;
  std::vector<float> samples(88'200);
  samples[66'150] = 0.25F;
  studio.folder.write_audio("tick.wav", samples, 44'100);
  SongRequest asked = studio.request("tick.wav");
  asked.bpm = Bpm{120};
  const std::string heights = waveform_of(studio.load(asked), 1, 1);
  REQUIRE(heights.size() == 1000);
  CHECK(heights.find_first_not_of('\0') == 500);
  CHECK(static_cast<std::uint8_t>(heights[500]) == Approx(127.5).margin(1));
  CHECK(waveform_of(studio.load(asked), 0.25, 1.75).substr(750) == heights);
}
