#include "daemon/songs/files/song_list.hpp"

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

using Names = std::vector<std::string>;

SongListing listing_of(const Scratch& folder, bool deep = true) {
  return SongIndex().list(std::vector{folder.file()}, deep, 1min);
}

Names names_in(const SongListing& listing) {
  Names found(listing.songs.size());
  std::ranges::transform(listing.songs, found.begin(), &ListedSong::name);
  return found;
}

void write_sounds(const Scratch& folder, const Names& names) {
  for (const std::string& name : names) folder.write_audio(name, std::vector<float>(4800), 48'000);
}

}  // namespace

TEST_CASE("songs are listed in order, without samples, films of a chart, or hidden files") {
  const Scratch folder;
  const std::string odd = names_are_bytes ? "z\xff.wav" : "z\u00ff.wav";
  write_sounds(folder, {"b.wav", "A &b;.ogg", "._b.wav", "pack/Rain/kick.wav", "pack/Rain/bass.wav",
                        "pack/loose.flac", odd});
  folder.write("pack/Rain/rain.bme", "#TITLE Downpour\n#BPM 120\n#00111:01\n");
  folder.write("pack/Rain/rain.avi", "x");
  if (!folder.link("pack/around", folder.path())) warn_of_no_links();
  CHECK(names_in(listing_of(folder)) ==
        Names{"Demo", "A &b;.ogg", "b.wav", "pack/loose.flac", "pack/Rain/rain.bme", "z\u00ff.wav"});
  CHECK(listing_of(folder, false).songs.size() == 4);
  const auto found = nlohmann::json::parse(report_songs(listing_of(folder), " DOWNPOUR  pack"));
  REQUIRE(found.at("total") == 1);
  CHECK(platform::same_file(found["songs"][0]["file"].get<std::string>(), folder.path("pack/Rain/rain.bme")));
}

TEST_CASE("a song is listed once with its charts or its stems, and other files not at all") {
  const Scratch folder;
  write_sounds(folder, {"a.wav", "dance.ogg", "Opener/01 Drums.wav", "Opener/02 Bass.wav",
                        "album/Bass Line.wav", "album/Two.wav"});
  folder.write("a.csv", "Time,Cue\n1,flash\n");
  folder.write("a.tactus.json", R"({"audio": "a.wav"})");
  folder.write("dance.sm", "#MUSIC:dance.ogg;#BPMS:0=120;#NOTES:dance-single::Easy:1::1000\n;");
  folder.write("orphan.csv", "Time,Cue\n1,flash\n");
  folder.write("package.json", R"({"name": "x"})");
  folder.write("README.txt", "Read me");
  folder.write("text.mp3", "This is no audio.");
  folder.write("set.m3u", "a.wav\n");
  const SongListing listing = listing_of(folder);
  CHECK(names_in(listing) == Names{"Demo", "a.wav", "album/Bass Line.wav", "album/Two.wav", "dance.sm",
                                   "Opener", "orphan.csv", "set.m3u"});
  CHECK(listing.songs.at(1).has_charts_beside);
  CHECK(listing.songs.at(6).is_only_cues);
  CHECK(listing.songs.back().is_set_list);
  CHECK(listing.faulty == Names{"text.mp3"});
}

TEST_CASE("files that there is no time for are read at later calls, and again when they change") {
  const Scratch folder;
  folder.write("a.json", R"({"title": "One", "audio": "x.wav"})");
  folder.write("b.json", R"({"title": "Two", "audio": "y.wav"})");
  SongIndex index;
  const std::vector folders{folder.file()};
  CHECK(index.list(folders, true, 0s).unread == 2);
  CHECK(index.list(folders, true, 1min).songs.at(2).title == "Two");
  CHECK(index.list(folders, true, 0s).unread == 0);
  folder.write("b.json", R"({"title": "Another", "audio": "y.wav"})");
  CHECK(index.list(folders, true, 1min).songs.at(2).title == "Another");
}

TEST_CASE("a long list is cut to one reply, and a filter reaches the rest") {
  SongListing listing;
  for (int number = 1000; number < 1600; ++number)
    listing.songs.push_back({std::string(60, 'a') + std::to_string(number), "file"});
  const std::string all = report_songs(listing, "");
  CHECK(nlohmann::json::parse(all).at("total") == 600);
  CHECK(nlohmann::json::parse(all).at("songs").size() > 100);
  CHECK(all.size() <= 32768);
  CHECK(nlohmann::json::parse(report_songs(listing, "a1599")).at("songs").size() == 1);
}
