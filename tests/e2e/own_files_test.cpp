// People's own files through the real program: their names, their tags, and sheets that count in bars.
#include <filesystem>
#include <nlohmann/json.hpp>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/osc_peer.hpp"

using namespace tactus::test;

namespace {

nlohmann::json printed_json(const Outcome& outcome) {
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  return nlohmann::json::parse(outcome.output);
}

}  // namespace

TEST_CASE("a file with a name in any encoding is listed, loaded and charted", "[linux]") {
  const Scratch folder;
  const std::string file =
      folder.write_audio("caf\xe9 100%41.wav", click_track(22'050, 12, 120, 0.5), 22'050);
  Daemon daemon({"serve", "--device", "null", "--media-folder", folder.path()});
  const auto listed = printed_json(daemon.ctl({"songs", "caf\u00e9"}))["songs"].at(0);
  CHECK(listed["name"] == "caf\u00e9 100%41.wav");
  for (const std::string& name : {file, listed["file"].get<std::string>()}) {
    CHECK(daemon.ctl({"load", name, "bpm=120"}).status == 0);
    CHECK(status_of(daemon)["title"] == "caf\u00e9 100%41");
  }

  REQUIRE(run(tactus_command({"analyze", file, "--write-chart", folder.path("grid.json")})).status == 0);
  CHECK(daemon.ctl({"load", "grid.json"}).status == 0);
  daemon.stop();
}

TEST_CASE("a sheet's bars are those of its song: of the audio, of a chart or of the flags") {
  const Scratch folder;
  const std::string audio = folder.write_audio("song.wav", click_track(22'050, 12, 120, 0.5), 22'050);
  const std::string sheet = folder.write("sheet.csv", "Bar,Beat,Cue\n1,1,top\n2,3,hit\n");
  CHECK_THAT(run(tactus_command({"chart", sheet})).errors, mentions("counts in bars"));

  const auto stated = printed_json(
      run(tactus_command({"chart", sheet, "--bpm", "60", "--first-beat", "1", "--meter", "3/4", "--json"})));
  CHECK(stated["cues"][1]["time"] == 6);

  const auto heard = printed_json(run(tactus_command({"chart", sheet, "--audio", audio, "--json"})));
  CHECK(heard["audio"] == "song.wav");
  CHECK(heard["length"] == 12);
  CHECK(heard["cues"][1]["time"].get<double>() - heard["cues"][0]["time"].get<double>() ==
        Approx(3).margin(0.01));

  const std::string grid = folder.write(
      "grid.json",
      R"({"audio": "song.wav", "tempo": {"first_beat": 0.1, "bpms": [{"quarter": 0, "bpm": 600}]}})");
  OscPeer tool;
  Daemon daemon({"play", grid, "--chart", sheet, "--device", "null", "--to", tool.target()});
  CHECK(tool.await("/tactus/cue").text(0) == "top");
  CHECK(tool.await("/tactus/cue").text(0) == "hit");
  CHECK_THAT(daemon.ctl({"load", grid, "chart=" + grid}).errors, mentions("takes only cues"));
  daemon.stop();
}

TEST_CASE("a chart's warnings reach the terminal and whoever loads it") {
  const Scratch folder;
  const std::string chart = folder.write("a.json", R"({"cues": [{"time": 2, "id": "b", "args": [1]}]})");
  CHECK_THAT(run(tactus_command({"chart", chart, "--json"})).errors,
             mentions("a.json: line 1: the key 'args'"));
  const std::string replay = folder.write("replay.csv", "time,lane,action\n1,0,press\n");
  CHECK_THAT(run(tactus_command({"judge", chart, replay})).errors, mentions("'args'"));
  Daemon daemon({"serve", "--device", "null"});
  CHECK_THAT(daemon.ctl({"load", chart}).errors, mentions("'args'"));
  CHECK_THAT(status_of(daemon)["warnings"].dump(), mentions("'args'"));
  daemon.stop();
}

TEST_CASE("the daemon lists a file's difficulties") {
  const Scratch folder;
  folder.write("a.sm",
               "#BPMS:0=60;#NOTES:dance-single::Easy:1::\n1000\n;#NOTES:dance-single::Hard:1::\n0100\n;");
  Daemon daemon({"serve", "--device", "null", "--media-folder", folder.path()});
  CHECK(printed_json(daemon.ctl({"difficulties", "a.sm"})).dump() ==
        R"({"difficulties":["dance-single:Easy","dance-single:Hard"]})");
  CHECK_THAT(daemon.ctl({"difficulties", "absent.sm"}).errors, mentions("absent.sm"));
  daemon.stop();
}

TEST_CASE("a song has the title and artist of its tags, unless its chart gives them") {
  const Scratch folder;
  const std::string song = folder.path("track01.m4a");
  REQUIRE(run({"ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=2", "-metadata", "title=Clicks",
               "-metadata", "artist=The Band", song})
              .status == 0);
  Daemon daemon({"play", song, "--bpm", "120", "--device", "null", "--paused"});
  CHECK(status_of(daemon)["title"] == "Clicks");
  CHECK(status_of(daemon)["length"].get<double>() == Approx(2).margin(0.001));
  daemon.stop();
  const std::string chart = folder.write("a.json", R"({"title": "Opener", "audio": "track01.m4a"})");
  const auto described = printed_json(run(tactus_command({"chart", chart, "--json"})));
  CHECK(described["title"] == "Opener");
  CHECK(described["artist"] == "The Band");
}

TEST_CASE("whoever loads a file that is cut short is told so") {
  const Scratch folder;
  const std::string song = folder.write_audio("song.wav", std::vector<float>(16'000), 8000);
  std::filesystem::resize_file(song, std::filesystem::file_size(song) / 2);
  Daemon daemon({"serve", "--device", "null"});
  const Outcome loaded = daemon.ctl({"load", song, "bpm=120"});
  CHECK(loaded.status == 0);
  CHECK_THAT(loaded.errors, mentions("cut short"));
  daemon.stop();
}

TEST_CASE("watch gives a cue's end") {
  const Scratch folder;
  Daemon daemon({"play", folder.write("a.csv", "Time,End,Cue\n0.1,0.25,strobe\n"), "--bpm", "480", "--loop",
                 "--device", "null"});
  Process watch(tactus_command({"watch", "--json", "--server", daemon.server()}));
  CHECK(nlohmann::json::parse(watch.await_line("strobe"))["end"] == 0.25);
  daemon.stop();
}
