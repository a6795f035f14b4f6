#include "lib/import/archive.hpp"

#include <algorithm>
#include <random>
#include <sstream>

#include "lib/files/files.hpp"
#include "lib/import/reading.hpp"
#include "tests/import/chart_files.hpp"
#include "tests/import/zip_files.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace std::string_literals;

namespace {

/// With the unpacked size that each entry claims set to `size`.
std::string claiming(std::string zip, std::uint32_t size) {
  for (const auto& [mark, offset] : {std::pair{"PK\3\4", 22U}, {"PK\1\2", 24U}}) {
    for (std::size_t at = zip.find(mark); at != std::string::npos; at = zip.find(mark, at + 1)) {
      for (std::size_t i = 0; i < 4; ++i) zip[at + offset + i] = static_cast<char>(size >> 8 * i);
    }
  }
  return zip;
}

}  // namespace

namespace {

auto stream_at(const std::string& path) { return stream_of(platform::share_file(path)); }

}  // namespace

TEST_CASE("an .osz lists its beatmaps by mode and then from the easiest, and each can be chosen") {
  const test::Scratch folder;
  const std::string set = write_zip(folder.path("set.OSZ"), {{"a.osu", beatmap_text("Oni", 1, "virtual", 1)},
                                                             {"b.osu", beatmap_text("Hard", 4)},
                                                             {"c.osu", beatmap_text("Hitsounds", 0)},
                                                             {"more/d.OSU", beatmap_text("hard", 3)},
                                                             {"e.osu", beatmap_text("Ann: Hard", 2)},
                                                             {"__MACOSX/._b.osu", "\0\5\x16\7\0\0\0\0"s},
                                                             {"story.osb", "[Events]"}});
  CHECK(list_difficulties(set) ==
        std::vector<std::string>{"Ann: Hard", "hard", "Hard:2", "Oni", "Hitsounds"});
  const Chart first = load_chart(set);
  CHECK(notes_of(first) == "0@0.5 0@1");
  CHECK(first.audio.empty());
  CHECK(first.warnings.empty());
  for (const std::string& name : list_difficulties(set)) CHECK(load_chart(set, {name}).difficulty == name);
  CHECK(load_chart(set, {"HARD:2"}).notes.size() == 4);
  CHECK_THROWS_WITH(load_chart(set, {"Easy"}),
                    mentions("set.OSZ: no difficulty is called 'Easy'; it has Ann"));
}

TEST_CASE("an .osz gives its files however their names were packed") {
  const test::Scratch folder;
  const auto [named, packed] = GENERATE(table<std::string, std::string>({
      {"Audio.MP3", "set/audio.mp3"},
      {"music\\a.mp3", "set\\Music\\a.mp3"},
      {"C:\\Songs\\a.mp3", "set/a.ogg"},
      {"さくらのうた.mp3", "set/\x82\xb3\x82\xad\x82\xe7\x82\xcc\x82\xa4\x82\xbd.mp3"},
  }));
  const std::string set =
      write_zip(folder.path("set.osz"),
                {{"set/a.osu", beatmap_text("A", 1, named)}, {packed, "sound"}, {"set/bg.png", "picture"}});
  const Chart chart = load_chart(set);
  CHECK(chart.warnings.empty());
  CHECK(read_from_archive(set, chart.audio) == "sound");
  CHECK(read_from_archive(set, chart.background) == "picture");
  CHECK_THROWS_WITH(read_from_archive(set, "other.png"), mentions("does not hold 'other.png'"));
}

TEST_CASE("an .osz without its audio, or with a broken beatmap, plays with a warning") {
  const test::Scratch folder;
  folder.write("a.mp3", "not the archive's");
  const Chart silent =
      load_chart(write_zip(folder.path("a.osz"), {{"a.osu", beatmap_text("A", 1, "a.mp3")}}));
  CHECK(silent.audio.empty());
  CHECK_THAT(only_warning(silent), mentions("'a.mp3', is not in the archive"));

  const std::pair broken{"b.osu"s, beatmap_text("B", 0) + "0,0,soon,1,0"};
  const std::string mixed = write_zip(folder.path("b.osz"), {broken, {"a.osu", beatmap_text("A", 1)}});
  CHECK(list_difficulties(mixed) == std::vector<std::string>{"A"});
  CHECK_THAT(only_warning(load_chart(mixed)), mentions("b.osu: line 12: "));
  CHECK_THROWS_WITH(load_chart(mixed, {"B"}), mentions("broken: b.osu: line 12: "));
  CHECK_THROWS_WITH(load_chart(write_zip(folder.path("c.osz"), {broken})),
                    mentions("c.osz: b.osu: line 12: "));
}

TEST_CASE("an .osz that cannot be read is refused with its cause") {
  const test::Scratch folder;
  const std::pair beatmap{"a.osu"s, beatmap_text("A", 100)};
  const std::string good = importing::read_file(write_zip(folder.path("good.osz"), {beatmap}));
  const auto load = [&](const std::string& bytes) { return load_chart(folder.write("bad.osz", bytes)); };
  CHECK_THROWS_WITH(load(""), mentions("empty"));
  CHECK_THROWS_WITH(load(beatmap.second), mentions("not a zip archive"));
  CHECK_THROWS_WITH(load(good.substr(0, good.size() / 2)), mentions("cut short"));
  CHECK_THROWS_WITH(load(std::string(good).replace(100, 4, "oops")),
                    mentions("'a.osu': the archive is damaged"));
  const auto changed = [&](std::string_view mark, std::size_t offset, char byte) {
    return std::string(good).replace(good.find(mark) + offset, 1, 1, byte);
  };
  CHECK_THROWS_WITH(load(changed("PK\1\2", 10, ZIP_CM_BZIP2)), mentions("a method that is not read"));
  CHECK_THROWS_WITH(load(changed("PK\1\2", 16, 0)), mentions("checksum is wrong"));
  CHECK_THROWS_WITH(load(changed("PK\5\6", 4, 1)), mentions("split archive"));
  CHECK_THROWS_WITH(load(changed("PK\5\6", 15, 2)), mentions("limit of 16 MiB"));
  CHECK_THROWS_WITH(load_chart(write_zip(folder.path("a.osz"), {beatmap}, "secret")), mentions("encrypted"));
  CHECK_THROWS_WITH(load_chart(write_zip(folder.path("b.osz"), {{"a.mp3", "x"}})),
                    mentions("no .osu beatmap"));
  CHECK_THROWS_WITH(load_chart(folder.path("absent.osz")), mentions("absent.osz: No such file"));
}

TEST_CASE("files of any size come out as they went in, in whatever order they are read") {
  const test::Scratch folder;
  // Noise is stored, and the others are deflated. Reads are in blocks of 64 KiB.
  std::string noise(200'000, '\0');
  std::ranges::generate(noise, [random = std::mt19937(1)]() mutable { return static_cast<char>(random()); });
  const std::vector<std::pair<std::string, std::string>> files{{"empty", ""},
                                                               {"block", std::string(65'536, 'a')},
                                                               {"noise", noise},
                                                               {"both", std::string(99'999, 'b') + noise}};
  const importing::Archive archive(stream_at(write_zip(folder.path("a.zip"), files)));
  const auto held = archive.open(*archive.find("", "both"));
  std::string both = importing::read_up_to(*held, 150'000);
  for (const auto& [name, bytes] : files) CHECK((archive.read(*archive.find("", name)) == bytes));
  both += importing::read_up_to(*held, 1'000'000);
  CHECK((both == files.back().second));
}

TEST_CASE("archives are read as other tools write them") {
  const auto [file, name] = GENERATE(table<std::string, std::string>({
      {"zip64.zip", "a.txt"},
      {"streamed.zip", "a.txt"},
      {"commented.zip", "a.txt"},
      {"unicode_name.zip", "é.txt"},
  }));
  const importing::Archive archive(stream_at(TACTUS_SAMPLES "/zips/" + file));
  REQUIRE(archive.entries().size() == 1);
  CHECK(archive.entries()[0].name == name);
  CHECK(archive.read(archive.entries()[0]) == std::string(100, 'a'));
}

TEST_CASE("no changed byte and no cut makes an archive give other bytes than were packed") {
  const std::string good = importing::read_file(TACTUS_SAMPLES "/zips/zip64.zip");
  std::size_t refused = 0;
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string changed = good;
    changed[at] = static_cast<char>(~changed[at]);
    for (const std::string& bytes : {changed, good.substr(0, at)}) {
      try {
        const importing::Archive archive(std::make_unique<std::stringbuf>(bytes, std::ios::in));
        const std::string read = archive.read(archive.entries().at(0));
        CHECK(read == std::string(100, 'a'));
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  CHECK(refused > good.size());
}

TEST_CASE("an archive past a limit is refused, whatever it claims") {
  const test::Scratch folder;
  const std::string good = importing::read_file(
      write_zip(folder.path("good.osz"), {{"a.osu", beatmap_text("A", 100)}, {"a.mp3", "x"}}));
  CHECK_THROWS_WITH(load_chart(folder.write("a.osz", claiming(good, 129 << 20))),
                    mentions("limit of 128 MiB"));
  CHECK_THROWS_WITH(read_from_archive(folder.write("a.osz", claiming(good, 513 << 20)), "a.mp3"),
                    mentions("limit of 512 MiB"));
  CHECK_THROWS_WITH(load_chart(folder.write("a.osz", claiming(good, 10))), mentions("damaged"));

  std::vector<std::pair<std::string, std::string>> files;
  files.reserve(1001);
  for (int i = 0; i <= 1000; ++i) files.emplace_back(std::to_string(i) + ".osu", "");
  CHECK_THROWS_WITH(load_chart(write_zip(folder.path("b.osz"), files)), mentions("1000 beatmaps"));

  // A Zip64 record that claims 16 million entries, its locator, and the plain end record.
  const std::string many = "\0\0\0\1\0\0\0\0"s;
  const std::string zip64 = "PK\6\6\x2c" + std::string(19, '\0') + many + many + std::string(16, '\0') +
                            "PK\6\7" + std::string(12, '\0') + "\1\0\0\0PK\5\6"s + std::string(18, '\0');
  CHECK_THROWS_WITH(load_chart(folder.write("c.osz", zip64)), mentions("65535 files"));
}
