// The real program on the silent clock, from its start to its end.
#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"

using namespace tactus::test;
using Json = nlohmann::json;

namespace {

constexpr std::string_view script = "Name,Value\nBPM,480\nseq0:0,01\nseq1:0,02 03\nseq1:1,0a\n";

}  // namespace

TEST_CASE("a cue script reaches a tool and a watcher, ends, and leaves the daemon up", "[threads]") {
  const Scratch folder;
  OscPeer tool;
  Daemon daemon({"play", folder.write("show.csv", script), "--device", "null", "--paused", "--to",
                 tool.target(), "--division", "two=2", "--verbose"});
  Process watch(tactus_command({"watch", "--server", daemon.server(), "--json", "--fps", "5"}));
  CHECK(Json::parse(watch.read_line().value())["state"] == "paused");
  REQUIRE(daemon.ctl({"play"}).status == 0);

  Words cues;
  for (auto heard = tool.receive().value(); heard.address != "/tactus/end"; heard = tool.receive().value()) {
    if (heard.address == "/tactus/cue") cues.push_back(heard.text(0) + "#" + std::to_string(heard.whole(1)));
  }
  CHECK(cues == Words{"01#0", "02#1", "0A#2", "03#3"});
  tool.await_state("stopped");

  std::vector<Json> beats;
  std::vector<double> cue_times;
  for (Json line; line["state"] != "stopped";) {
    line = Json::parse(watch.read_line().value());
    if (line["type"] == "beat") beats.push_back(line);
    if (line["type"] == "cue") cue_times.push_back(line["position"]);
  }
  CHECK(cue_times == std::vector{0.0, 0.5, 0.5, 0.75});
  REQUIRE(beats.size() == 10);
  for (int i = 0; i < 10; ++i) {
    CHECK(beats[i]["index"] == i);
    CHECK(beats[i]["bar"] == i / 4);
    CHECK(beats[i]["beat_in_bar"] == i % 4);
    CHECK(beats[i]["position"] == i * 0.125);
    CHECK(beats[i]["due_ns"].is_number_integer());
  }
  daemon.await_line("cue 03");
  CHECK(status_of(daemon)["state"] == "stopped");
  daemon.stop();
}

TEST_CASE("a daemon on every address answers from the one that was asked", "[linux]") {
  const Daemon daemon({"serve", "--device", "null", "--bind", GENERATE("0.0.0.0", "::")});
  CHECK(run(tactus_command({"ctl", "--server", "127.0.0.2:" + daemon.port(), "status"})).status == 0);
}

TEST_CASE("the daemon ends with status 0 on a signal, after its duration and with its parent", "[linux]") {
  Daemon interrupted({"demo", "--device", "null"});
  interrupted.signal(SIGINT);
  CHECK(interrupted.wait() == 0);
  CHECK(Daemon({"serve", "--device", "null", "--duration", "0.2"}).wait() == 0);

  OscPeer tool;
  Process parent(
      {"sh", "-c",
       R"("$0" metronome --device null --port 0 --exit-with-parent --duration 100 --to "$1" & wait)",
       tactus_command({}).front(), tool.target()});
  tool.await_state("playing");
  parent.signal(SIGKILL);
  tool.await_state("stopped");
}
