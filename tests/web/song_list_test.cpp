#include "daemon/songs/files/song_list.hpp"

#include <nlohmann/json.hpp>

#include "lib/platform/disk.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
namespace fs = std::filesystem;

namespace {

using Words = std::vector<std::string>;

nlohmann::json listed(const Scratch& folder, bool deep, std::string_view filter) {
  return nlohmann::json::parse(list_songs(std::vector<fs::path>{folder.path()}, deep, filter));
}

Words names(const nlohmann::json& reply) {
  Words found;
  for (const auto& song : reply.at("songs")) found.push_back(song.at("name"));
  return found;
}

}  // namespace

TEST_CASE("songs are listed in order, without samples, notes to the reader or hidden files") {
  const Scratch folder;
  fs::create_directories(folder.path("pack/Rain"));
  if (!folder.link("pack/around", folder.path())) warn_of_no_links();
  for (const char* name :
       {"b.MP3", "A &b;.ogg", "cues.csv", "README.txt", "._b.MP3", "cover.png", "pack/Rain/rain.bme",
        "pack/Rain/kick.wav", "pack/loose.flac", names_are_bytes ? "z\xff.wav" : "z\u00ff.wav"}) {
    folder.write(name, "");
  }
  CHECK(names(listed(folder, true, "")) == Words{"Demo", "A &b;.ogg", "b.MP3", "cues.csv", "pack/loose.flac",
                                                 "pack/Rain/rain.bme", "z\u00ff.wav"});
  CHECK(listed(folder, false, "").at("total") == 5);
  const auto found = listed(folder, true, " RAIN  pack");
  REQUIRE(found.at("total") == 1);
  CHECK(platform::same_file(found["songs"][0]["file"].get<std::string>(), folder.path("pack/Rain/rain.bme")));
}

TEST_CASE("a long list is cut to one reply, and a filter reaches the rest") {
  const Scratch folder;
  for (int number = 1000; number < 1600; ++number)
    folder.write(std::string(40, 'a') + std::to_string(number) + ".ogg", "");
  const auto all = listed(folder, true, "");
  CHECK(all.at("total") == 601);
  CHECK(all.at("songs").size() > 100);
  CHECK(all.dump().size() <= 32768);
  CHECK(listed(folder, true, "a1599").at("songs").size() == 1);
}
