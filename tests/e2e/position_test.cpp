// `tactus follow position`, with real sockets.
#include <tactus/client.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"

using namespace tactus;
using namespace tactus::test;

TEST_CASE("a game leads a daemon, whose tools get the chart's cues", "[threads]") {
  const Scratch folder;
  OscPeer lights;
  Daemon daemon({"follow", "position", "--chart",
                 folder.write("cues.csv", "Time,Cue\n5,skipped\n31,drop\n600,last\n"), "--bpm", "90", "--to",
                 lights.target(), "--device", "null"});
  Client game = Client::connect({daemon.server()});
  std::optional<LocalTime> started;
  std::string cue;
  REQUIRE(eventually([&] {
    // Until it is in sync, the game waits at its start.
    const bool plays = game.reply(Ticket{}).value_or(Reply{}).ok;
    if (plays && !started) started = now();
    game.follow({at_seconds(30) + (started ? now() - *started : Duration{}), started ? 1.0 : 0.0});
    for (const Event& event : game.poll().events) {
      if (event.type == EventType::cue) cue = event.name;
    }
    return !cue.empty();
  }));
  CHECK(cue == "drop");
  CHECK(game.poll().bpm.value == Approx(90));
  CHECK(lights.await("/tactus/cue").text(0) == "drop");
  daemon.stop();
}

TEST_CASE("any player can say where it is in plain OSC") {
  Daemon daemon({"follow", "position", "--device", "null"});
  const auto [type, seconds] =
      GENERATE(table<std::string, std::string>({{"f", "12.5"}, {"d", "7200.001"}, {"s", "3.25"}}));
  REQUIRE(run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/position", type, seconds}).status == 0);
  const std::string shown = R"("position":)" + seconds + ",";
  CHECK(eventually([&] { return daemon.ctl({"status"}).output.find(shown) != std::string::npos; }));
  daemon.stop();
}
