// The folder, its cache, and rekordbox's export.
#include "daemon/songs/files/exported_chart.hpp"
#include "lib/files/files.hpp"
#include "tests/library/club.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

struct Shelves {
  explicit Shelves(const Club& club, const std::string& cache = "cache")
      : library({club.folder.file("songs")},
                {[this](const LibraryEntry& entry) {
                   entry.marks.empty() ? songs.erase(entry.id) : songs.insert(entry.id).second;
                 },
                 [this](const std::string& text) { warnings += text + "\n"; },
                 [this](LibraryProgress progress) { indexed = std::max(indexed, progress.waiting); }},
                club.folder.file(cache)) {
    library.scan();
  }
  std::size_t scan() {
    indexed = 0;
    library.scan();
    return indexed;
  }

  std::set<SongId> songs;
  std::string warnings;
  std::size_t indexed = 0;
  Library library;
};

std::string collection(const std::string& tracks) {
  return R"(<?xml version="1.0" encoding="UTF-8"?><DJ_PLAYLISTS Version="1.0.0"><COLLECTION>)" + tracks +
         "</COLLECTION></DJ_PLAYLISTS>";
}

std::string track(const std::string& path, const std::string& inside, const std::string& name = "") {
  return fmt::format(R"(<TRACK Name="{}" Location="file://localhost/{}">{}</TRACK>)", name, path, inside);
}

std::string marker(const std::string& time, int bpm, int beat) {
  return fmt::format(R"(<TEMPO Inizio="{}" Bpm="{}.00" Metro="4/4" Battito="{}"/>)", time, bpm, beat);
}

}  // namespace

TEST_CASE("a library is indexed file by file, and names what it cannot read") {
  const Club club;
  club.stock("a", bars_from(0, 2));
  club.stock("deep/b", bars_from(10, 2));
  club.folder.write("songs/broken.mp3", "no sound");
  club.folder.write("songs/._a.wav", "left by a Mac");
  Shelves first(club);
  CHECK(first.songs.size() == 2);
  CHECK_THAT(first.warnings, Catch::Matchers::Matches(".*broken.mp3: .*skips it\n"));
  first.warnings.clear();
  CHECK(first.scan() == 0);

  club.stock("c", bars_from(20, 2));
  club.stock("a", bars_from(0, 3));
  platform::remove_file(club.folder.file("songs/deep/b.wav"));
  platform::remove_file(club.folder.file("songs/broken.mp3"));
  CHECK(first.scan() == 2);
  CHECK(first.songs.size() == 2);
  CHECK(first.warnings.empty());
  const std::string entries = "cache/library/" + club.folder.names("cache/library").at(0);
  REQUIRE(club.folder.names(entries).size() == 2);
  CHECK(Shelves(club).indexed == 0);

  // Damage at either end of an entry only has it made again.
  for (const bool at_end : {false, true}) {
    const std::string entry = entries + "/" + club.folder.names(entries).at(0);
    std::string bytes = read_file(club.folder.file(entry), 1);
    ++(at_end ? bytes.back() : bytes.at(40));
    club.folder.write(entry, bytes);
    Shelves later(club);
    for (const SongId song : later.songs) later.library.rows_of(song);
    CHECK(later.indexed + later.scan() == 1);
    for (const SongId song : later.songs) CHECK(!later.library.rows_of(song).empty());
  }
}

TEST_CASE("a library works with no cache, and tells of a faulty chart before its song is played") {
  const Club club;
  club.stock("a", bars_from(0, 2), "soon,late,\n");
  club.folder.write("taken", "");
  Shelves shelves(club, "taken");
  CHECK_THAT(shelves.warnings,
             mentions("a.csv") && mentions("only the live beat") && mentions("indexed again"));
  CHECK(!shelves.library.rows_of(*shelves.songs.begin()).empty());
}

TEST_CASE("rekordbox gives a song its grid, its name and its cue points") {
  Club club;
  club.folder.write_audio("songs/Café 1.wav", tune_of(bars_from(0, 8), Club::rate), Club::rate);
  club.folder.write(
      "songs/export.xml",
      collection(track("C:/Users/dj/Music/Caf%c3%a9%201.wav",
                       marker("0.500", 120, 3) + R"(<POSITION_MARK Name="" Type="0" Start="7" Num="1"/>
                                       <POSITION_MARK Name="Rise &amp; fall" Type="4" Start="8" End="9" Num="-1"/>
                                       <POSITION_MARK Name="Rise &amp; fall" Type="4" Start="8" End="9" Num="2"/>)",
                       "Night&#233;")));
  const Night& night = club.open();
  club.play(bars_from(0, 5));
  CHECK(club.title() == "Nighté");
  CHECK(club.cues() == "Hot B Rise & fall");
  CHECK(night.timeline().tempo->position_at(BarPosition{1, {}}) == at_seconds(1.5));
}

TEST_CASE("a grid of several markers keeps each on its beat and in its place in the bar") {
  Rekordbox rekordbox;
  const auto warnings = rekordbox.add(
      collection(track("a/x.mp3", marker("0,1", 120, 1) + marker("4.104", 100, 1) + marker("7.704", 150, 1)) +
                 track("b/x.mp3", marker("0", 90, 1)) + track("y.mp3", marker("soon", 90, 1))));
  CHECK_THAT(warnings.at(0), mentions("'y.mp3' is left out") && mentions("Inizio"));
  CHECK(!rekordbox.chart_of("/music/x.mp3"));
  const TempoMap map = rekordbox.chart_of("/music/A/X.mp3")->tempo;
  for (const auto& [bar, time] : {std::pair{0, 0.1}, {2, 4.104}, {3, 6.504}, {4, 7.704}, {5, 9.304}})
    CHECK(to_seconds(map.position_at(BarPosition{bar, {}})) == Approx(time).margin(1e-6));

  CHECK_THROWS_WITH(rekordbox.add("<DJ_PLAYLISTS>\n<COLLECTION"), mentions("line 2"));
  CHECK_THROWS_WITH(rekordbox.add("<plist/>"), mentions("not a collection"));
  std::string deep;
  for (int level = 0; level < 100'000; ++level) deep += "<a>";
  CHECK_THROWS_WITH(rekordbox.add(deep), mentions("nested"));
}

TEST_CASE("rekordbox's times on an MP3 lose the delay that Tactus does not play") {
  const auto [encoder, samples] =
      GENERATE(table<std::string, int>({{"LAME", 1105 + 1152}, {"Lavc", 1105}, {"none", 0}}));
  // Two frames at 128 kbit/s and 44.1 kHz, of which the first has a tag that states a delay of 576.
  std::string frame = "\xff\xfb\x90" + std::string(414, '\0');
  std::string tagged = frame;
  tagged.replace(36, 4, "Info").replace(44, 4, encoder).at(65) = 0x24;
  const Scratch folder;
  folder.write("a.mp3", tagged + frame + frame);
  const Chart chart =
      on_our_times({.cues = {{at_seconds(1), "a"}}}, platform::share_file(folder.file("a.mp3")));
  CHECK(to_seconds(chart.cues[0].time) == Approx(1 - samples / 44'100.0));
  CHECK(to_seconds(chart.tempo.position_at(Beats{})) == Approx(-samples / 44'100.0).margin(1e-9));
}
