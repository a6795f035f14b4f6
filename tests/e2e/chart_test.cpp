// Each kind of chart through the real program: playing it, saving it while it plays, and judging it.
#include <nlohmann/json.hpp>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/takes.hpp"

using namespace tactus::test;
using namespace std::string_literals;

namespace {

constexpr int rate = 44'100;

/// A song that was played to its end.
struct Playthrough {
  std::optional<OscPeer::Heard> last_beat;
  double end = 0;

  int last_index() const { return last_beat ? last_beat->whole(0) : -1; }
  friend std::ostream& operator<<(std::ostream& out, const Playthrough& play) {
    return out << "up to beat " << play.last_index();
  }
};

Playthrough play_through(const std::string& file) {
  OscPeer tool;
  Daemon daemon({"play", file, "--device", "null", "--to", tool.target()});
  Playthrough play;
  for (auto heard = tool.receive().value(); heard.address != "/tactus/end"; heard = tool.receive().value()) {
    if (heard.address == "/tactus/beat") play.last_beat = heard;
  }
  tool.await_state("stopped");
  play.end = status_of(daemon)["position"];
  daemon.stop();
  return play;
}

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
  const Scratch folder;
  folder.write_audio("song.wav", std::vector<float>(rate * 3 / 2, 0.1F), rate);
  const std::string file = folder.write(name, text);
  // The chart's notes alone would end the song long before this.
  constexpr int late_beat = 8;
  const Playthrough play = best_take([&] { return play_through(file); },
                                     [](const Playthrough& take) { return take.last_index() >= late_beat; },
                                     stall_that_loses_a_tick);
  REQUIRE(play.last_index() >= late_beat);
  const OscPeer::Heard& beat = play.last_beat.value();
  CHECK(std::get<float>(beat.arguments.at(3)) == 600);
  if (name != "a.bms") CHECK(beat.whole(2) == beat.whole(0) % 3);
  if (name != "a.mid") CHECK(play.end == Approx(1.5).margin(0.01));
}

TEST_CASE("saving a script reloads it in place, and a broken save keeps the old one") {
  const Scratch folder;
  const auto save = [&](const std::string& rows) {
    std::string text = "BPM,480\n" + rows + "\n";
    for (int bar = 0; bar < 400; ++bar) text += "seq" + std::to_string(bar) + ":0,01 01\n";
    return folder.write("show.csv", text);
  };
  OscPeer tool;
  Daemon daemon({"play", save("cue:01,old"), "--device", "null", "--to", tool.target()});
  OscPeer::Heard cue = tool.await("/tactus/cue");
  CHECK(cue.text(0) == "old");
  const auto next_cue = [&] {
    const int before = cue.whole(1);
    cue = tool.await("/tactus/cue");
    REQUIRE(cue.whole(1) > before);
  };

  save("cue:01,newer");
  while (cue.text(0) == "old") next_cue();
  CHECK(cue.text(0) == "newer");

  save("cue:01,broken\nseq0:1,203");
  daemon.await_error("show.csv: line 3: ");
  while (tool.receive({})) {
  }
  next_cue();
  CHECK(cue.text(0) == "newer");
  CHECK(status_of(daemon)["state"] == "playing");
  daemon.stop();
}

TEST_CASE("tactus chart describes and converts, and tactus judge grades") {
  const Scratch folder;
  const std::string chart = folder.write("a.sm",
                                         "#TITLE:Tune;#BPMS:0=60;#NOTES:dance-single::Easy:1::\n1000\n;#"
                                         "NOTES:dance-single::Hard:1::\n0000\n1000\n0M10\n0001\n;");
  CHECK_THAT(run(tactus_command({"chart", chart})).output, mentions("Tune") && mentions("dance-single:Hard"));
  const std::string native = run(tactus_command({"chart", chart, "--difficulty", "hard", "--json"})).output;
  const std::string copy = folder.write("a.json", native);
  CHECK(nlohmann::json::parse(native)["notes"].size() == 3);
  CHECK(run(tactus_command({"chart", copy, "--json"})).output == native);

  const std::string inputs =
      folder.write("a.csv", "time,lane,action\n1.95,2,press\n1.01,0,press\n3,9,press\n");
  const auto result = nlohmann::json::parse(run(tactus_command({"judge", copy, inputs, "--json"})).output);
  CHECK(result["score"] == 1500);
  CHECK(result["max_combo"] == 2);
  CHECK(result["notes"] ==
        nlohmann::json::parse(R"([{"time": 1, "lane": 0, "grade": "perfect", "error_ms": 10},
                                                     {"time": 2, "lane": 2, "grade": "great", "error_ms": -50},
                                                     {"time": 3, "lane": 3, "grade": "miss", "error_ms": null}])"));
  const std::string rules =
      folder.write("rules.json", run(tactus_command({"judge", "--rules", "itg", "--show-rules"})).output);
  CHECK_THAT(run(tactus_command({"judge", copy, inputs, "--rules", rules})).output,
             mentions("Score         -5"));

  const Outcome refused = run(tactus_command({"judge", copy, inputs, "--rules", "ddr"}));
  CHECK(refused.status != 0);
  CHECK_THAT(refused.errors, mentions("no rule set is called 'ddr'"));
}
