#include "daemon/console/set_list_file.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::console;
using namespace tactus::test;

TEST_CASE("a playlist is ordered with each song's own lines") {
  const Scratch folder;
  const std::string before =
      "#EXTM3U\n# Friday\n#EXTINF:9,One\n#TACTUS:crossfade=2\n#TACTUS:gain-db=-3\na.wav\n# "
      "Encore\n#TACTUS:Count-In=1\nb.wav\nc.wav\n# The end\n";
  Json songs = Json::parse(
      R"([{"was": 1, "count_in": 2}, {"then": "continue", "difficulty": "Hard"}, {"was": 0, "then": ""}])");
  songs[1]["file"] = folder.write("#1.sm", "");
  CHECK(arranged_m3u(before, folder.file("set.m3u"), songs, FileAccess({})) ==
        "#EXTM3U\n# Friday\n# "
        "Encore\n#TACTUS:count_in=2\nb.wav\n#TACTUS:then=continue\n#TACTUS:difficulty=Hard\n./#1.sm\n"
        "#EXTINF:9,One\n#TACTUS:gain-db=-3\na.wav\n# The end\n");
}

TEST_CASE("a page cannot put into a playlist what it may not load") {
  const Scratch folder;
  const std::string inside = folder.write("media/a.wav", "");
  const FileAccess access({folder.file("media")}, {Rights::Kind::none});
  const auto arrange = [&](const Json& song) {
    return arranged_m3u("", folder.file("media/set.m3u"), Json::array({song}), access);
  };
  CHECK(arrange({{"file", inside}}) == "#EXTM3U\na.wav\n");
  CHECK_THROWS_WITH(arrange({{"file", folder.write("secret.wav", "")}}),
                    mentions("not in the daemon's media folders"));
  CHECK_THROWS_WITH(arrange({{"file", inside}, {"difficulty", "x\n../secret.wav"}}),
                    mentions("control character"));
  CHECK_THROWS_WITH(arranged_m3u("", "set.m3u", Json::array(), access), mentions("needs a song"));
}

TEST_CASE("a new list stays in its folder, and replaces nothing") {
  const Scratch folder;
  CHECK(new_list_file(folder.file(), " Friday ") == folder.file("Friday.m3u8"));
  CHECK_THROWS_WITH(new_list_file(folder.file(), GENERATE("../up", "a\\b", "", ".hidden", "c:x")),
                    mentions("needs a name"));
  folder.write("old.m3u", "");
  CHECK_THROWS_WITH(new_list_file(folder.file(), "old.m3u"), mentions("already"));
}
