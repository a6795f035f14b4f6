// Music into a real PortAudio input, and beats out as OSC.
#include <sstream>

#include "tests/detect/synthesis.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/sound_server.hpp"

using namespace tactus;
using namespace tactus::test;

TEST_CASE("music played into a JACK input gives OSC beats on its beats") {
  const Recording song = Recording{server_rate}.rest(0.5).play({.bpm = 126, .bars = 12});
  const JackServer jack;
  OscPeer tool;
  Daemon daemon({"listen", "--device", "system", "--to", tool.target()}, jack.environment());
  JackProbe probe(jack, from_seconds(song.seconds() + 1), song.samples);
  probe.connect();

  tool.await_state("locked");
  std::vector<OscPeer::Heard> ticks;
  for (;;) {
    const OscPeer::Heard heard = tool.receive().value();
    if (heard.address == "/tactus/beat") ticks.push_back(heard);
    if (heard.address == "/tactus/state" && heard.text(0) == "silent") break;
  }
  probe.stop();
  daemon.stop();

  const auto seconds = [](LocalTime time) { return to_seconds(time.time_since_epoch()); };
  BeatList truth;
  for (const Beat& beat : between(song.beats, 5))
    truth.push_back({seconds(probe.time_of(beat.time * server_rate)), beat.place});
  BeatList found;
  std::vector<double> bpms;
  for (const OscPeer::Heard& tick : ticks) {
    found.push_back({seconds(tick.time), tick.whole(2) + 1});
    bpms.push_back(std::get<float>(tick.arguments.at(3)));
  }
  found = between(found, truth.front().time - tolerance, truth.back().time + tolerance);

  // A busy machine loses a few beats to xruns and late timers; the benchmark has the exact figures.
  CAPTURE(percentile(errors(truth, found), 0.5));
  CHECK(f_measure(truth, found) > 0.8);
  CHECK(f_measure(downbeats(truth), downbeats(found)) > 0.7);
  CHECK(median_size(errors(truth, found)) < 0.015);
  CHECK(percentile(bpms, 0.5) == Approx(126).margin(1));
}

TEST_CASE("listen sends the beats that analyze --live prints, and obeys an operator") {
  const Scratch scratch;
  Recording{}.rest(0.5).play({.bpm = 140, .bars = 40}).save(scratch.path("song.wav"));
  std::istringstream printed(run(tactus_command({"analyze", "--live", scratch.path("song.wav")})).output);
  BeatList expected;
  for (Beat beat; printed >> beat.time >> beat.place;) expected.push_back(beat);

  OscPeer tool;
  Daemon daemon({"listen", "--input", scratch.path("song.wav"), "--to", tool.target()});
  Process watcher(tactus_command({"watch", "--json", "--server", daemon.server()}));
  BeatList sent;
  while (sent.size() < 12) {
    const std::string line = watcher.await_line(R"("type":"beat")");
    const std::string key = R"("position":)";
    sent.push_back({std::stod(line.substr(line.find(key) + key.size()))});
  }
  CHECK(std::ssize(errors(expected, sent)) >= 11);
  CHECK(median_size(errors(expected, sent)) < 0.003);

  REQUIRE(daemon.ctl({"halve"}).status == 0);
  while (tool.receive(Duration{})) {
  }
  tool.await("/tactus/beat");
  CHECK(std::get<float>(tool.await("/tactus/beat").arguments.at(3)) == Approx(70).margin(0.5));
  CHECK_THAT(daemon.ctl({"nudge", "far"}).errors, mentions("milliseconds"));
  daemon.stop();
}
