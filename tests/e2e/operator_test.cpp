// What an operator does while the music runs.
#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/sound_server.hpp"
#include "tests/support/unused_port.hpp"

using namespace tactus;
using namespace tactus::test;

TEST_CASE("a preset is copied, tested, trimmed, saved and reloaded, and a broken file keeps the old",
          "[threads]") {
  const Scratch folder;
  OscPeer desk;
  OscPeer screen;
  CHECK_THAT(run(tactus_command({"outputs"})).output, mentions("qlcplus         7700"));
  std::string toml = run(tactus_command({"outputs", "qlcplus"})).output;
  toml.replace(toml.find("7700"), 4, desk.port());
  // A dead output stands beside it.
  toml += "[[output]]\nto = 'os2l@127.0.0.1:" + unused_port() + "'\n";
  const Words command{"metronome", "--device", "null",
                      "--paused",  "--config", folder.write("show.toml", toml)};
  std::optional<Daemon> daemon(std::in_place, command);

  REQUIRE(daemon->ctl({"test", "qlcplus"}).status == 0);
  // QLC+'s Auto Detect keeps the last of these.
  for (const auto& [address, value] :
       {std::pair{"/bar", 1.0F}, {"/beat", 1.0F}, {"/bar", 0.0F}, {"/beat", 0.0F}}) {
    const auto heard = desk.receive().value();
    CHECK(heard.address == address);
    CHECK(std::get<float>(heard.arguments.at(0)) == value);
  }
  CHECK_THAT(daemon->ctl({"test", "lamp"}).errors, mentions("no output 'lamp'; there are: qlcplus, os2l"));
  REQUIRE(daemon->ctl({"trim", "qlcplus", "-12.5"}).status == 0);
  CHECK_THAT(daemon->ctl({"save"}).output, mentions("show.trims.toml"));
  REQUIRE(daemon->ctl({"play"}).status == 0);

  folder.write("show.toml", toml + "latency_ms = soon\n");
  CHECK_THAT(daemon->ctl({"reload"}).errors, mentions("show.toml:"));
  CHECK(status_of(*daemon)["outputs"].size() == 2);
  folder.write("show.toml", toml + "[[output]]\nto = '" + screen.target() + "'\n");
  REQUIRE(daemon->ctl({"reload"}).status == 0);
  screen.await("/tactus/beat");
  REQUIRE(daemon->ctl({"mute", "osc"}).status == 0);
  screen.await_state("stopped");
  CHECK(status_of(*daemon)["outputs"][2]["muted"] == true);
  daemon->stop();

  daemon.emplace(command);
  CHECK(status_of(*daemon)["outputs"][0]["latency_ms"] == -12.5);
  daemon->stop();
}

TEST_CASE("the source goes from a song to the input and back, on a real device", "[linux]") {
  const JackServer jack;
  OscPeer tool;
  Daemon daemon({"demo", "--device", "system", "--to", tool.target()}, jack.environment());
  const auto await_port = [&](const std::string& port) {
    REQUIRE(eventually([&] {
      return run({"jack_lsp", "-c", port}, jack.environment()).output.find("system:") != std::string::npos;
    }));
  };
  tool.await_state("playing");
  REQUIRE(daemon.ctl({"source", "listen"}).status == 0);
  await_port("PortAudio:in_0");
  tool.await_state("silent");
  CHECK(status_of(daemon)["source"] == "listen");

  REQUIRE(daemon.ctl({"source", "song"}).status == 0);
  await_port("PortAudio:out_0");
  JackProbe probe(jack, std::chrono::seconds{5});
  probe.connect();
  probe.await_frames(3UL * server_rate);
  probe.stop();
  CHECK(std::ranges::max(probe.recording()) > 0.05);
  daemon.stop();
}
