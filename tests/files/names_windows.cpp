// Drives, shares, devices and streams, and programs that share nothing.
#include <tactus/import.hpp>

#include <fstream>

#include "lib/files/files.hpp"
#include "lib/platform/files_windows.hpp"
#include "lib/platform/path.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::platform;
using namespace tactus::test;

namespace {

OwnedHandle open_as_editor(const std::filesystem::path& path, DWORD sharing) {
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, sharing, nullptr, OPEN_EXISTING, 0, nullptr);
  REQUIRE(file != INVALID_HANDLE_VALUE);
  return OwnedHandle(file);
}

}  // namespace

// Wine has no limit on a path's length, so this is the check that none applies.
TEST_CASE("the system gets each path whole, in the form that has no limit") {
  const auto [typed, given] = GENERATE(table<std::string, std::string>({
      {R"(C:/songs\.\old/..\a.mp3)", R"(\\?\C:\songs\a.mp3)"},
      {R"(\\?\C:\songs/a.mp3)", R"(\\?\C:\songs\a.mp3)"},
      {R"(\\.\C:\songs\a.mp3)", R"(\\?\C:\songs\a.mp3)"},
      {R"(//nas/music/a.mp3)", R"(\\?\UNC\nas\music\a.mp3)"},
      {R"(\\?\UNC\nas\music\..\..\other\a.mp3)", R"(\\?\UNC\nas\music\other\a.mp3)"},
      {"nul", R"(\\.\nul)"},
  }));
  CHECK(utf8_of(system_path(typed)) == given);
  CHECK(system_path("a.mp3").native() == LR"(\\?\)" + (std::filesystem::current_path() / "a.mp3").native());
}

TEST_CASE("a share keeps its start, and is a drive of its own") {
  const std::filesystem::path song = R"(\\nas\music\set\a.mp3)";
  CHECK(utf8_of(absolute_path(song)) == utf8_of(song));
  CHECK(utf8_of(path_in(R"(C:\show)", song)) == utf8_of(song));
  CHECK(utf8_of(path_in(song.parent_path(), "b.mp3")) == R"(\\nas\music\set\b.mp3)");
  CHECK(on_same_drive(song, "//NAS/Music"));
  CHECK(on_same_drive("c:/a", R"(\\?\C:\b)"));
  for (const char* other :
       {R"(\\nas\music2\a.mp3)", R"(\\nas2\music\a.mp3)", R"(\nas\music)", "C:/nas/music"})
    CHECK_FALSE(on_same_drive(song, other));
  CHECK_FALSE(on_same_drive("C:/a", "D:/a"));
}

TEST_CASE("a device or an alternate stream is neither read nor found, and no stream is written") {
  const Scratch folder;
  folder.write("a.ogg", "x");
  std::ofstream(folder.file("a.ogg:b.ogg")) << "hidden";
  for (const char* name : {"NUL", "con", "COM1.ogg", "a.ogg:b.ogg", "a.ogg::$DATA"}) {
    CAPTURE(name);
    CHECK_FALSE(facts_of(folder.file(name)).is_file());
    CHECK_THROWS(HeldFile(folder.file(name)));
  }
  CHECK_FALSE(find_media(folder.file(), "COM1.ogg"));
  CHECK_FALSE(find_media(folder.file(), "a.ogg:b.ogg"));
  CHECK_THROWS_WITH(HeldFile("CON"), "not a file");
  CHECK_THROWS_WITH(replace_file(folder.file("a.ogg:c"), "x"), mentions("Not a name that Windows allows"));
  CHECK_THROWS_WITH(replace_file(folder.file("what?.json"), "x"), mentions("Not a name that Windows allows"));
  CHECK_NOTHROW(replace_file("NUL", "x"));
}

TEST_CASE("a chart's name for its audio may start with a drive, but not as a share does") {
  const Scratch folder;
  const std::string audio = folder.write("elsewhere/a.ogg", "x");
  folder.write("song/a.sm", "x");
  CHECK(find_media(folder.file("song"), audio));
  CHECK_FALSE(find_media(folder.file("song"), R"(\\?\)" + audio));
}

TEST_CASE("a drive's recycle bin is not listed") {
  const Scratch folder;
  folder.write("$RECYCLE.BIN/a.ogg", "x");
  folder.write("b.ogg", "x");
  REQUIRE(
      SetFileAttributesW(folder.file("$RECYCLE.BIN").c_str(), FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM));
  CHECK(folder.names() == std::vector<std::string>{"b.ogg"});
  SetFileAttributesW(folder.file("$RECYCLE.BIN").c_str(), FILE_ATTRIBUTE_NORMAL);
}

TEST_CASE("an editor can write, replace and rename a file that is held") {
  const Scratch folder;
  folder.write("a", "old");
  folder.write("b", "new");
  const HeldFile held(folder.file("a"));
  open_as_editor(folder.file("a"), FILE_SHARE_READ);
  CHECK(MoveFileW(folder.file("a").c_str(), folder.file("a.bak").c_str()));
  CHECK(MoveFileW(folder.file("b").c_str(), folder.file("a").c_str()));
  CHECK(DeleteFileW(folder.file("a.bak").c_str()));
  CHECK(read_file(held, 1) == "old");
}

TEST_CASE("a file that a program keeps to itself can be watched, and a refusal says who is in the way") {
  const Scratch folder;
  folder.write("a", "old");
  OwnedHandle editor = open_as_editor(folder.file("a"), 0);
  CHECK(facts_of(folder.file("a")).version.bytes == 3);
  CHECK_THROWS_WITH(read_file(folder.file("a"), 1), "Another program has it open");
  CHECK_THROWS_WITH(replace_file(folder.file("a"), "new"), mentions("a: Another program has it open"));
  editor.reset();
  CHECK(read_file(folder.file("a"), 1) == "old");
  CHECK(folder.names() == std::vector<std::string>{"a"});
}
