// Playlists, stems and the charts beside a song, as files.
#include "daemon/actions/routes.hpp"
#include "daemon/songs/files/load_set.hpp"
#include "lib/text/file_url.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

std::string write_silence(const Scratch& folder, const std::string& name, int channels = 1,
                          std::size_t seconds = 1) {
  return folder.write_audio(name, std::vector<float>(8000 * seconds * channels), 8000, channels);
}

LoadedSet open_list(const Scratch& folder, const std::string& text, bool silent = false) {
  return load_playlist({.file = folder.write("set.m3u", text), .bpm = Bpm{}, .silent = silent},
                       FileAccess({}));
}

std::string stems_of(const LoadedSong& loaded, const Routes& routes = {}) {
  std::string text;
  for (const Stem& stem : loaded.song.sound->stems) {
    text += (text.empty() ? "" : ", ") + stem.name + " >";
    for (const int output : routes.of(stem).value_or(Routes::Channels{}))
      text += " " + std::to_string(output + 1);
  }
  return text;
}

LoadedSong load_stems(SongRequest request) {
  request.bpm = Bpm{};
  return load_song(request, FileAccess({}));
}

}  // namespace

TEST_CASE("a playlist is read as players and editors save it") {
  const Scratch folder;
  const std::string whole = write_silence(folder, "songs/Café #1.wav");
  std::string url = whole;
  std::ranges::replace(url, '\\', '/');
  for (const std::string& text :
       std::vector<std::string>{"songs/Café #1.wav", "\xef\xbb\xbf#EXTM3U\r\n\r\n songs\\Café #1.wav \r\n",
                                "songs/Caf\xe9 #1.wav\r", "SONGS/café #1.WAV\n",
                                "songs/Caf%C3%A9%20%231.wav\n", "\"" + whole + "\"", file_url(url)}) {
    CAPTURE(text);
    const LoadedSet set = open_list(folder, text);
    REQUIRE(set.size() == 1);
    CHECK(set[0].song.track == Track{1, {3600, 0}});
    CHECK(set[0].song.end == Position{1s});
    CHECK(set[0].warnings.empty());
  }
}

TEST_CASE("a song of a playlist has its title, its options and the charts beside it") {
  const Scratch folder;
  for (const char* name : {"a.wav", "b.wav", "c.wav"}) write_silence(folder, name);
  folder.write("a.csv", "FPS,25\nTimecode start,10:00:00:05\nTime,End,Cue\n10:00:00:10,10:00:00:20,Vamp\n");
  folder.write("b.txt", "These are\nthe words.\n");
  folder.write("c.json", R"({"cues": [{"time": 0.1, "id": "x"}]})");
  folder.write("c.txt", "0.200000\t0.200000\ty\n");
  const LoadedSet set = open_list(
      folder,
      "#EXTINF:1 logo=\"a,b\",Hello, world\na.wav\n#TACTUS:gain-db=-6\n#TACTUS: crossfade = 2\nb.wav\nc.wav");
  CHECK(set[0].song.chart->title == "Hello, world");
  CHECK(set[0].song.track.timecode == FrameLabel{36'000, 5});
  CHECK(set[0].song.vamps == std::vector{Loop{at_seconds(0.2), at_seconds(0.6)}});
  CHECK(set[1].song.sound->stems[0].gain == Approx(0.501).margin(0.001));
  CHECK(set[1].request.staging.then == Staging::Then::crossfade);
  CHECK_THAT(set[1].warnings.at(0), mentions("gives its song no cues"));
  CHECK(set[2].song.chart->cues.size() == 2);
}

TEST_CASE("every song is checked when the list opens, and each fault is named") {
  const Scratch folder;
  write_silence(folder, "a.wav");
  write_silence(folder, "b.wav");
  folder.write("b.csv", "Time,Cue\nsoon,x\n");
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"gone.wav\na.wav\nb.wav", "song 1: "},
      {"gone.wav\na.wav\nb.wav", "; song 3: "},
      {"#EXTM3U\n", "it names no song"},
      {"http://example.com/a.mp3", "is an address"},
      {"set.m3u", "cannot hold another"},
      {"a.wav\n#TACTUS:colour=red\na.wav", "line 2: a song has no option 'colour'"},
      {"#TACTUS:vamp=Solo\na.wav", "there is no section 'Solo'"},
  }));
  CHECK_THROWS_WITH(open_list(folder, text), mentions(cause));
  std::string many;
  for (int song = 0; song <= 500; ++song) many += "a.wav\n";
  CHECK_THROWS_WITH(open_list(folder, many), mentions("at most 500 songs"));
}

TEST_CASE(
    "a playlist that was made on another machine says which file it takes, and a follower needs only the "
    "charts") {
  const Scratch folder;
  write_silence(folder, "a.wav");
  CHECK_THAT(open_list(folder, "D:\\Gigs\\a.wav")[0].warnings.at(0),
             mentions("is not there, so it is taken to be"));
  folder.write("b.csv", "Time,Cue\n1,x\n");
  CHECK(open_list(folder, "b.mp3", true)[0].song.chart->cues.size() == 1);
}

TEST_CASE("a playlist leads no sender to a file that it may not load") {
  const Scratch folder;
  write_silence(folder, "private/a.wav");
  folder.write("media/set.m3u", "../private/a.wav");
  CHECK_THROWS_WITH(load_playlist({"set.m3u"}, FileAccess({folder.file("media")}, {Rights::Kind::none})),
                    mentions("not in the daemon's media folders"));
}

TEST_CASE("a folder is a song of stems, of which those for the players never go to the main pair unasked") {
  const Scratch folder;
  for (const char* name : {"Bass", "Click", "Cues", "LTC"})
    write_silence(folder, std::string("Count On Me/Count On Me - ") + name + ".wav");
  write_silence(folder, "Count On Me/Count On Me - Keys L+R.flac", 2, 3);
  write_silence(folder, "Count On Me/._Count On Me - Bass.wav");
  folder.write("Count On Me/markers.csv", "Time,Cue\n1,x\n");
  const LoadedSong song = load_stems({folder.path("Count On Me")});
  CHECK(song.song.chart->title == "Count On Me");
  CHECK(song.song.end == Position{3s});
  CHECK(song.song.chart->cues.size() == 1);
  CHECK(stems_of(song) == "Click >, Bass > 1 2, Cues >, Keys L+R > 1 2, LTC >");
  Routes routes;
  routes.set("click", {2});
  routes.set("Keys", {4, 5});
  routes.set("ltc", {7});
  CHECK(stems_of(song, routes) == "Click > 3, Bass > 1 2, Cues > 3, Keys L+R > 5 6, LTC >");
}

TEST_CASE("a file's extra channels are stems that need a route, unless it declares a surround layout") {
  const Scratch folder;
  const std::string file = write_silence(folder, GENERATE("a.wav", "a.flac"), 4);
  CHECK(stems_of(load_stems({file})) == "main > 1 2, 3 >, 4 >");
  Routes routes;
  routes.set("extra", {4, 5});
  routes.set("3", {2});
  CHECK(stems_of(load_stems({file}), routes) == "main > 1 2, 3 > 3, 4 > 6");
  CHECK(stems_of(
            load_stems({.file = file, .staging = {.stems = {{"band", "", {2, 3}}, {"click", "", {0}}}}})) ==
        "band > 1 2, click >");
  CHECK_THROWS_WITH(load_stems({.file = file, .staging = {.stems = {{"band", "", {4}}}}}),
                    mentions("a channel that its file lacks"));

  const std::string surround = write_silence(folder, "b.flac", 6);
  CHECK(stems_of(load_stems({surround})) == "main > 1 2");
  CHECK(load_stems({.file = surround, .keeps_channels_apart = true}).song.sound->stems.size() == 5);
}
