// The real program on real PortAudio streams.
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/sound_server.hpp"
#include "tests/support/takes.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;
using Json = nlohmann::json;

TEST_CASE("a song plays through JACK from its first sample to its last, unchanged", "[linux]") {
  const JackServer jack;
  const Scratch folder;
  std::vector<float> song(server_rate / 2);
  for (std::size_t i = 0; i < song.size(); ++i) song[i] = 0.1F + static_cast<float>(i * 7919 % 1000) / 2000;
  OscPeer tool;
  Daemon daemon({"play", folder.write_audio("song.wav", song, server_rate), "--bpm", "120", "--device",
                 "syst", "--paused", "--lead", "300", "--to", tool.target()},
                jack.environment());
  CHECK_THAT(run(tactus_command({"devices"}), jack.environment()).output, mentions("48000  system"));

  std::vector<float> heard;
  const auto hear_whole = [&] {
    JackProbe probe(jack, 20s);
    probe.connect();
    REQUIRE(daemon.ctl({"play"}).status == 0);
    tool.await("/tactus/end");
    probe.await_frames(probe.frames() + server_rate / 4);
    probe.stop();
    heard = probe.recording();
    std::erase(heard, 0.0F);
    return heard == song;
  };
  const bool unchanged = best_take(hear_whole, std::identity{});
  CHECK(heard.size() == song.size());
  CHECK(unchanged);
  CHECK(daemon.errors().empty());
  daemon.stop();
}

TEST_CASE("the metronome's clicks are a beat apart to the sample, before and after a change of tempo",
          "[linux]") {
  const JackServer jack;
  const Daemon daemon({"metronome", "--bpm", "360", "--click", "--device", "system"}, jack.environment());
  JackProbe probe(jack, 30s);
  probe.connect();
  probe.await_frames(server_rate);
  REQUIRE(daemon.ctl({"bpm", "480", "--at", "beat"}).status == 0);
  probe.await_frames(probe.frames() + server_rate * 3 / 2);
  probe.stop();

  std::map<std::size_t, int> gaps;
  std::size_t last = 0;
  for (std::size_t i = 2; i < probe.recording().size(); ++i) {
    const float* sample = &probe.recording()[i];
    if (sample[0] > 0.4F && sample[-1] == 0 && sample[-2] == 0) ++gaps[i - std::exchange(last, i)];
  }
  CHECK(gaps[8000] >= 2);
  CHECK(gaps[6000] >= 2);
}

TEST_CASE("when PulseAudio dies and returns, the sound resumes where the song has got to") {
  PulseServer pulse;
  const Scratch folder;
  Daemon daemon({"play", folder.write_audio("song.flac", click_track(server_rate, 64, 60, 0.5), server_rate),
                 "--bpm", "60", "--first-beat", "0.5", "--device", "pulse"},
                pulse.environment());
  pulse.end();
  daemon.await_error("keeping time on the system clock");
  const Json lost = status_of(daemon);
  CHECK(lost["state"] == "playing");
  std::this_thread::sleep_for(3s);
  pulse.start();
  daemon.await_error("is back");

  const int first = status_of(daemon)["beat"];
  run({"sh", "-c",
       R"(parec -d null.monitor --format=float32le --rate=48000 --channels=1 --latency-msec=30 | head -c 480000 >"$0")",
       folder.path("heard")},
      pulse.environment());
  const Json after = status_of(daemon);
  std::vector<float> heard(120'000);
  std::ifstream(folder.path("heard"), std::ios::binary).read(reinterpret_cast<char*>(heard.data()), 480'000);
  const std::vector<FoundClick> clicks = find_clicks(heard);
  REQUIRE(!clicks.empty());
  CHECK(first >= lost["beat"].get<int>() + 2);
  CHECK(clicks.back().index >= first);
  CHECK(clicks.back().index <= after["beat"].get<int>() + 1);
  CHECK(after["epoch"] == lost["epoch"]);
  daemon.stop();
}

TEST_CASE("with no sound card the demo says so in one line, and ticks") {
  const Scratch folder;
  const Words no_cards{"JACK_DEFAULT_SERVER=tactus-test-none", "PULSE_SERVER=unix:/nonexistent",
                       without_alsa(folder)};
  const auto first_bar = [&] {
    Daemon daemon({"demo"}, no_cards);
    std::string line = daemon.await_line("  bar ");
    daemon.stop();
    CHECK(daemon.errors() == "tactus: no sound card was found, so this runs on a silent clock\n");
    return line;
  };
  const auto is_bar_0 = mentions("bar 0 at");
  const auto is_good = [&](const std::string& line) { return is_bar_0.match(line); };
  CHECK_THAT(best_take(first_bar, is_good, stall_that_loses_a_tick), is_bar_0);
}
