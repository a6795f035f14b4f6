// Files by name, as every system must treat them.
#include "lib/files/files.hpp"

#include <tactus/calibration.hpp>
#include <tactus/import.hpp>

#include <istream>
#include <thread>
#include <tuple>

#include "lib/platform/path.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::platform;
using namespace tactus::test;
using namespace std::chrono_literals;

TEST_CASE("a chart, its audio and a calibration open under any script, at any depth") {
  const std::string deep = std::string(200, 'a') + '/' + std::string(200, 'b') + '/' + std::string(200, 'c');
  const std::string place = GENERATE_COPY(as<std::string>{}, "Песни/새벽 🎵", "أغاني", deep);
  const Scratch folder;
  const std::string audio = folder.write(place + "/Töne/夜明け.ogg", "x");
  const auto chart = path_from_utf8(
      folder.write(place + "/曲.sm", "#MUSIC:tÖne\\夜明け.WAV;#BPMS:0=120;#NOTES:a::b:1::\n1\n;"));
  const auto found = find_media(chart.parent_path(), "TöNE\\夜明け.WAV");
  CHECK((found && same_file(*found, path_from_utf8(audio))));
  CHECK(load_chart(chart).notes.size() == 1);
  CHECK(same_file(real_path(chart), chart));
  CHECK(real_path(folder.file()) == real_path(folder.file(".")));
  CHECK(std::ranges::count(folder.names(place), "曲.sm") == 1);
  CHECK_THROWS_WITH(load_chart(chart.parent_path() / path_from_utf8("無.sm")),
                    mentions("無.sm: No such file"));

  const auto saved = path_from_utf8(folder.path(place + "/調整.txt"));
  for (const Duration offset : {5ms, 7ms}) {
    Calibration calibration = load_calibration(saved);
    calibration.offsets.input = offset;
    save_calibration(saved, calibration);
    CHECK(load_calibration(saved).offsets.input == offset);
  }
}

TEST_CASE("a name that is not UTF-8 is only a name that is not there") {
  const Scratch folder;
  for (const std::string name : {"\xff.sm", "caf\xe9.sm", "\xe6\x9b.sm", "\xed\xa0.sm"}) {
    CHECK_FALSE(find_media(folder.file(), name));
    CHECK_THROWS_WITH(load_chart(folder.file(name)), mentions(".sm: No such file"));
  }
}

TEST_CASE("a name comes back from its path, even with half of a surrogate pair in it") {
  const std::string name = "a\xed\xa0\xbd 🎵é曲\xed\xb2\x80";
  CHECK(utf8_of(path_from_utf8(name)) == name);
}

TEST_CASE("bytes are written and read as they are") {
  const Scratch folder;
  const std::string bytes = "a\nb\r\nc\x1a\nd";
  replace_file(folder.file("a"), bytes);
  CHECK(facts_of(folder.file("a")).version.bytes == std::ssize(bytes));
  CHECK(read_file(folder.file("a"), 1) == bytes);
}

TEST_CASE("a save within the same second, of the same size, is a new version") {
  const Scratch folder;
  folder.write("a", "x");
  const HeldFile held(folder.file("a"));
  for (int save = 0; save < 3; ++save) {
    const DiskVersion before = held.version();
    // Longer than a tick of any system's file clock.
    std::this_thread::sleep_for(40ms);
    folder.write("a", "y");
    CHECK(held.version() != before);
    CHECK(facts_of(folder.file("a")).version == held.version());
  }
}

TEST_CASE("a file that is held can be replaced or removed, and stays as it was for its holder") {
  const Scratch folder;
  folder.write("a", "old");
  const HeldFile old(folder.file("a"));
  CHECK(same_name(old.real_path(), real_path(folder.file("a"))));
  replace_file(folder.file("a"), "new");
  CHECK(read_file(old, 1) == "old");
  const HeldFile newer(folder.file("a"));
  remove_file(folder.file("a"));
  CHECK(read_file(newer, 1) == "new");
}

TEST_CASE("a replacement leaves no other file behind, and one that fails leaves the old") {
  const Scratch folder;
  folder.write("a", "old");
  const auto fail = [](const std::filesystem::path& draft) { return !write_bytes(draft, "half"); };
  CHECK_THROWS_WITH(replace_file(folder.file("a"), fail), mentions("cannot write "));
  CHECK(read_file(folder.file("a"), 1) == "old");
  std::filesystem::permissions(folder.file("a"), std::filesystem::perms{0444});
  replace_file(folder.file("a"), "new");
  CHECK(read_file(folder.file("a"), 1) == "new");
  CHECK(facts_of(folder.file("a")).read_only);
  CHECK(folder.names() == std::vector<std::string>{"a"});
}

TEST_CASE("a file's stream seeks from its start, its end and its place") {
  const Scratch folder;
  folder.write("a", "one" + std::string(20'000, ' ') + "two three");
  const auto buffer = stream_of(share_file(folder.file("a")));
  std::istream in(buffer.get());
  const auto word_at = [&](std::streamoff offset, std::ios::seekdir from) {
    std::string word;
    in.seekg(offset, from) >> word;
    return word;
  };
  CHECK(word_at(-9, std::ios::end) == "two");
  CHECK(word_at(1, std::ios::beg) == "ne");
  CHECK(word_at(-1, std::ios::cur) == "e");
  CHECK(word_at(0, std::ios::cur) == "two");
  CHECK(in.tellg() == 20'006);
  CHECK(word_at(-1, std::ios::beg).empty());
}

TEST_CASE("a link to a folder leads there, but is no subfolder") {
  const Scratch folder;
  folder.write("songs/a", "x");
  folder.write("set/b", "x");
  if (!folder.link("set/door", folder.path("songs"))) return warn_of_no_links();
  CHECK(real_path(folder.file("set/door/a")) == real_path(folder.file("songs/a")));
  CHECK(HeldFile(folder.file("set/door/a")).real_path() == real_path(folder.file("songs/a")));
  folder.write("beside.ogg", "x");
  CHECK(find_media(folder.file("set/door"), "../beside.ogg"));
  std::ignore = list_folder(folder.file("set"), [](const FolderEntry& entry) {
    CHECK_FALSE(entry.is_subfolder);
    return true;
  });
}
