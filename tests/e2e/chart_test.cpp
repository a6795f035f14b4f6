// Each kind of chart through the real program: playing it, saving it while it plays, and judging it.
#include <nlohmann/json.hpp>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"

using namespace tactus::test;
using namespace std::string_literals;

namespace {

constexpr int rate = 44'100;

}  // namespace

TEST_CASE("each kind of chart plays with its tempo, its metre and its audio") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"a.sm", "#MUSIC:SONG.OGG;#BPMS:0=600;#TIMESIGNATURES:0=3=4;#NOTES:dance-single::Hard:1::\n1000\n;"},
      {"a.osu",
       "osu file format "
       "v14\n[General]\nAudioFilename:song.wav\n[TimingPoints]\n0,100,3\n[HitObjects]\n0,0,0,1"},
      {"a.bms", "#BPM 600\n#WAV01 SONG.ogg\n#00002:0.75\n#00011:01"},
      {"a.csv", "Sound0;song.wav\r\nBPM;600\r\nMeter;3 4\r\n"},
      {"a.mid",
       "MThd\0\0\0\6\0\0\0\1\0\1MTrk\0\0\0\x13\0\xff\x51\3\1\x86\xa0\0\xff\x58\4\3\2\0\0\x08\xff\6\0"s},
  }));
  CAPTURE(name);
  const Scratch scratch;
  scratch.write_audio("song.wav", std::vector<float>(rate * 3 / 2, 0.1F), rate);
  OscPeer peer;
  Daemon daemon({"play", scratch.write(name, text), "--device", "null", "--to", peer.target()});
  OscPeer::Heard beat = peer.await("/tactus/beat");
  // The chart's notes alone would end the song long before this. A busy machine may drop a late tick.
  while (beat.whole(0) < 8) beat = peer.await("/tactus/beat");
  CHECK(std::get<float>(beat.arguments.at(3)) == 600);
  if (name != "a.bms") CHECK(beat.whole(2) == beat.whole(0) % 3);
  peer.await_state("stopped");
  if (name != "a.mid") CHECK(status_of(daemon)["position"] == Approx(1.5).margin(0.01));
  daemon.stop();
}

TEST_CASE("saving a script reloads it in place, and a broken save keeps the old one") {
  const Scratch scratch;
  const auto save = [&](const std::string& rows) {
    std::string text = "BPM,480\n" + rows + "\n";
    for (int bar = 0; bar < 400; ++bar) text += "seq" + std::to_string(bar) + ":0,01 01\n";
    return scratch.write("show.csv", text);
  };
  OscPeer peer;
  Daemon daemon({"play", save("cue:01,old"), "--device", "null", "--to", peer.target()});
  OscPeer::Heard cue = peer.await("/tactus/cue");
  CHECK(cue.text(0) == "old");
  const auto next_cue = [&] {
    const int before = cue.whole(1);
    cue = peer.await("/tactus/cue");
    REQUIRE(cue.whole(1) > before);
  };

  save("cue:01,newer");
  while (cue.text(0) == "old") next_cue();
  CHECK(cue.text(0) == "newer");

  save("cue:01,broken\nseq0:1,203");
  daemon.await_error("show.csv: line 3: ");
  while (peer.receive({})) {
  }
  next_cue();
  CHECK(cue.text(0) == "newer");
  CHECK(status_of(daemon)["state"] == "playing");
  daemon.stop();
}

TEST_CASE("a configuration reads the same as people type it") {
  const Scratch scratch;
  std::filesystem::create_directories(scratch.path("shows/new"));
  scratch.write("shows/new/set.csv", "BPM,100\nseq9:0,01");
  const std::string file = GENERATE(R"(shows\\new\\set.csv)", R"(shows\new\set.csv)", R"(shows\new/set.csv)");
  const std::string text =
      "\ufeff[Song]\r\nFile = \"" + file + "\"\r\nBPM = 90,5 # slow\r\n[TRANSPORT]\r\npaused = True\r\n";
  Daemon daemon({"play", "--config", scratch.write("a.toml", text), "--device", "null"});
  CHECK(status_of(daemon)["bpm"] == Approx(90.5));
  CHECK(status_of(daemon)["state"] == "paused");
  daemon.stop();
  const Outcome unclear =
      run(tactus_command({"serve", "--config", scratch.write("b.toml", "[audio]\nrate = 48,000\n")}));
  CHECK_THAT(unclear.errors, mentions("b.toml:2: "));
}

TEST_CASE("tactus chart describes and converts, and tactus judge grades") {
  const Scratch scratch;
  const std::string chart = scratch.write("a.sm",
                                          "#TITLE:Tune;#BPMS:0=60;#NOTES:dance-single::Easy:1::\n1000\n;#"
                                          "NOTES:dance-single::Hard:1::\n0000\n1000\n0M10\n0001\n;");
  CHECK_THAT(run(tactus_command({"chart", chart})).output, mentions("Tune") && mentions("dance-single:Hard"));
  const std::string native = run(tactus_command({"chart", chart, "--difficulty", "hard", "--json"})).output;
  const std::string copy = scratch.write("a.json", native);
  CHECK(nlohmann::json::parse(native)["notes"].size() == 3);
  CHECK(run(tactus_command({"chart", copy, "--json"})).output == native);

  const std::string inputs =
      scratch.write("a.csv", "time,lane,action\n1.95,2,press\n1.01,0,press\n3,9,press\n");
  const auto result = nlohmann::json::parse(run(tactus_command({"judge", copy, inputs, "--json"})).output);
  CHECK(result["score"] == 1500);
  CHECK(result["max_combo"] == 2);
  CHECK(result["notes"] ==
        nlohmann::json::parse(R"([{"time": 1, "lane": 0, "grade": "perfect", "error_ms": 10},
                                                     {"time": 2, "lane": 2, "grade": "great", "error_ms": -50},
                                                     {"time": 3, "lane": 3, "grade": "miss", "error_ms": null}])"));
  const std::string rules =
      scratch.write("rules.json", run(tactus_command({"judge", "--rules", "itg", "--show-rules"})).output);
  CHECK_THAT(run(tactus_command({"judge", copy, inputs, "--rules", rules})).output,
             mentions("Score         -5"));

  const Outcome refused = run(tactus_command({"judge", copy, inputs, "--rules", "ddr"}));
  CHECK(refused.status != 0);
  CHECK_THAT(refused.errors, mentions("no rule set is called 'ddr'"));
}
