// What is in the zip, the files that it reads, and where it keeps its own.
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/detection/synthesis.hpp"
#include "tests/e2e/status.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/unused_port.hpp"
#include "tests/systems/windows/setup.hpp"

using namespace tactus::test;
namespace fs = std::filesystem;
using Json = nlohmann::json;

namespace {

/// In lower case, less their `.dll`.
Words imports_of(const fs::path& program) {
  std::istringstream lines(output_of(
      {"sh", "-c", R"(objdump -p "$0" | sed -n 's/.*DLL Name: \(.*\)\.dll$/\L\1/Ip')", program.string()}));
  Words names;
  for (std::string name; lines >> name;) names.push_back(name);
  return names;
}

/// The length of a file's audio and its beats, by the Linux program or by the one for Windows.
std::pair<double, BeatList> analysis_by(const std::string& program, const std::string& file) {
  const Scratch folder;
  std::istringstream lines(
      output_of({program, "analyze", file, "--beats", "--write-chart", folder.path("grid.json")}));
  BeatList beats;
  for (Beat beat; lines >> beat.time >> beat.place;) beats.push_back(beat);
  return {Json::parse(output_of({"cat", folder.path("grid.json")})).at("length"), beats};
}

}  // namespace

TEST_CASE("the zip has the program, the C library, presets, examples, the manual and the licences") {
  const std::string name =
      GENERATE("tactus.exe", "lib/tactus.dll", "lib/include/tactus/tactus.h", "config/presets/resolume.toml",
               "config/tactus.toml", "lib/c/examples/beat.c", "lib/godot/addons/tactus/bin/tactus_godot.dll",
               "lib/godot/project.godot", "lib/godot/example/song.ogg", "README.md", "docs/commands.md",
               "LICENSE", "licences/tactus.txt", "licences/ffmpeg/copyright");
  CAPTURE(name);
  CHECK(fs::file_size(package_folder() / name) > 0);
}

TEST_CASE("each program and library in the zip needs only Windows' own DLLs and those beside it") {
  const std::set<std::string> own{"advapi32", "avrt",    "bcrypt", "iphlpapi", "kernel32",
                                  "msvcrt",   "mswsock", "ole32",  "shell32",  "shlwapi",
                                  "user32",   "winmm",   "ws2_32"};
  int programs = 0;
  for (const fs::path& file : fs::recursive_directory_iterator(package_folder())) {
    if (file.extension() != ".exe" && file.extension() != ".dll") continue;
    ++programs;
    const Words imports = imports_of(file);
    CAPTURE(file, imports);
    CHECK(!imports.empty());
    CHECK(std::ranges::all_of(imports, [&](const std::string& name) {
      return own.contains(name) || fs::exists(file.parent_path() / (name + ".dll"));
    }));
  }
  CHECK(programs >= 2);
}

TEST_CASE("each format of the manual has the length and the beats that it has on Linux") {
  const Scratch folder;
  const std::string source = folder.path("source.wav");
  Recording{}.rest(0.3).play({.bpm = 126, .bars = 5}).save(source);
  for (const Words& ending : std::vector<Words>{{"a.wav"},
                                                {"a.aiff"},
                                                {"a.caf"},
                                                {"a.flac"},
                                                {"a.wv"},
                                                {"a.mp3"},
                                                {"a.m4a"},
                                                {"-c:a", "alac", "alac.m4a"},
                                                {"a.aac"},
                                                {"a.ogg"},
                                                {"a.opus"},
                                                {"a.wma"},
                                                {"a.ac3"},
                                                {"-strict", "-2", "a.dts"},
                                                {"a.mp4"},
                                                {"a.mov"},
                                                {"a.mkv"},
                                                {"a.webm"},
                                                {"a.avi"}}) {
    const std::string file = folder.path(ending.back());
    CAPTURE(file);
    // Only a film's container takes the picture.
    Words encode{"ffmpeg", "-v", "error", "-i", source};
    if (std::set<fs::path>{".mp4", ".mov", ".mkv", ".webm", ".avi"}.contains(fs::path(file).extension()))
      encode.insert(encode.end(), {"-f", "lavfi", "-i", "testsrc=s=32x32:r=25:d=2"});
    encode.insert(encode.end(), ending.begin(), ending.end());
    encode.back() = file;
    output_of(encode);

    const auto [linux_length, linux_beats] = analysis_by(TACTUS_LINUX_PROGRAM, file);
    const auto [length, beats] = analysis_by(tactus_command({}).front(), file);
    CHECK(length == linux_length);
    REQUIRE(linux_beats.size() >= 18);
    REQUIRE(beats.size() == linux_beats.size());
    for (std::size_t i = 0; i < beats.size(); ++i) {
      CHECK(beats[i].time == Approx(linux_beats[i].time).margin(0.0002));
      CHECK(beats[i].place == linux_beats[i].place);
    }
  }
}

TEST_CASE("a song with its cues, in a Unicode path of over 260 characters, is analysed, listed and loaded") {
  const Scratch folder;
  std::string deep;
  for (int level = 0; level < 8; ++level)
    deep += "Lieder für später, 音楽 и песни 🎵 " + std::to_string(level) + "/";
  const std::string song =
      windows_path(folder.write_audio(deep + "Été 光.flac", click_track(22'050, 12, 120, 0.5), 22'050));
  const std::string sheet = windows_path(folder.write(deep + "Été.csv", "Time,Cue\n1,Größe\n"));
  REQUIRE(std::ranges::count_if(song, [](char byte) { return (byte & 0xc0) != 0x80; }) > 260);

  const std::string grid = windows_path(folder.path(deep + "Été.json"));
  CHECK_THAT(output_of(tactus_command({"analyze", song, "--write-chart", grid})), mentions("120.0"));
  Daemon daemon(
      {"play", grid, "--chart", sheet, "--device", "null", "--media-folder", windows_path(folder.path())});
  CHECK(status_of(daemon)["length"] == 12);
  CHECK_THAT(daemon.await_line("cue "), mentions("Größe"));
  const Json listed = Json::parse(daemon.ctl({"songs", "光"}).output).at("songs").at(0);
  for (const std::string& name : {song, listed.at("file").get<std::string>()}) {
    command(daemon, {"load", name});
    CHECK(status_of(daemon)["title"] == "Été 光");
  }
  daemon.stop();
}

TEST_CASE("trims are kept under APPDATA, and analyses under LOCALAPPDATA") {
  const fs::path trims = windows_folder("APPDATA") / "Tactus/trims.toml";
  const fs::path analyses = windows_folder("LOCALAPPDATA") / "Tactus/analysis";
  fs::remove_all(analyses);
  const Scratch folder;
  const Words play{"play",     folder.write_audio("song.wav", click_track(22'050, 12, 120, 0.5), 22'050),
                   "--device", "null",
                   "--to",     "osc@127.0.0.1:" + unused_port()};
  Daemon first(play);
  command(first, {"trim", "osc", "-12.5"});
  CHECK_THAT(first.ctl({"save"}).output, mentions(R"(\AppData\Roaming\Tactus\trims.toml)"));
  first.stop();

  // An analysis that is made again is written again.
  const fs::path entry = fs::directory_iterator(analyses)->path();
  const fs::file_time_type long_ago = fs::last_write_time(entry) - std::chrono::hours{24};
  fs::last_write_time(entry, long_ago);
  const Json second = status_of(Daemon(play));
  CHECK(fs::remove(trims));
  CHECK(second["outputs"][0]["latency_ms"] == -12.5);
  CHECK(second["bpm"].get<double>() == Approx(120).margin(0.05));
  CHECK(fs::last_write_time(entry) == long_ago);
}
