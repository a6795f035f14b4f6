// Music into the real program, and beats out of it.
#include <sstream>

#include "tests/detection/dance_track.hpp"
#include "tests/e2e/fit.hpp"
#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/sound_server.hpp"
#include "tests/support/takes.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

Fit listen_through(const JackServer& jack, const Recording& song) {
  OscPeer tool;
  Daemon daemon({"listen", "--device", "system", "--to", tool.target()}, jack.environment());
  JackProbe probe(jack, from_seconds(song.seconds() + 1), song.samples);
  probe.connect();

  const std::vector<OscPeer::Heard> ticks = beats_until_silent(tool);
  probe.stop();
  daemon.stop();
  return fit_of(ticks, song, [&](double frame) { return probe.time_of(frame); });
}

}  // namespace

TEST_CASE("music played into a JACK input gives OSC beats on its beats", "[linux]") {
  const Recording song = Recording{server_rate}.rest(0.5).play({.bpm = song_bpm, .bars = 12});
  const JackServer jack;
  const Fit fit =
      best_take([&] { return listen_through(jack, song); }, [](const Fit& take) { return take.is_close(); });
  CAPTURE(fit);
  CHECK(fit.is_close());
}

TEST_CASE("aubio follows clicks played into a JACK input", "[linux]") {
  const JackServer jack;
  OscPeer tool;
  const Daemon daemon({"listen", "--tracker", "aubio", "--device", "system", "--to", tool.target()},
                      jack.environment());
  std::vector<float> clicks(40UL * server_rate);
  for (std::size_t i = 0; i < clicks.size(); ++i) {
    const auto since = static_cast<double>(i % (server_rate / 2));
    clicks[i] = static_cast<float>(0.6 * std::exp(-since / 500) * std::sin(since * since * 1e-3));
  }
  JackProbe probe(jack, 40s, clicks);
  probe.connect();
  tool.await_state("locked");
  int beats_at_tempo = 0;
  for (int beat = 0; beat < 40 && beats_at_tempo < 4; ++beat) {
    if (std::abs(std::get<float>(tool.await("/tactus/beat").arguments.at(3)) - 120) < 2) ++beats_at_tempo;
  }
  CHECK(beats_at_tempo == 4);
  CHECK(status_of(daemon)["audio"]["device"] == "system");
}

TEST_CASE("listen sends the beats that analyze --live prints, and obeys an operator") {
  const Scratch folder;
  Recording{}.rest(0.5).play({.bpm = 140, .bars = 40}).save(folder.path("song.wav"));
  std::istringstream printed(run(tactus_command({"analyze", "--live", folder.path("song.wav")})).output);
  BeatList expected;
  for (Beat beat; printed >> beat.time >> beat.place;) expected.push_back(beat);

  OscPeer tool;
  Daemon daemon({"listen", "--input", folder.path("song.wav"), "--to", tool.target()});
  Process watcher(tactus_command({"watch", "--json", "--server", daemon.server()}));
  BeatList sent;
  while (sent.size() < 12) {
    const auto line = nlohmann::json::parse(watcher.await_line(R"("type":"beat")"));
    sent.push_back({line.at("position").get<double>()});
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

TEST_CASE("music whose two channels cancel gives its tempo, in an analysis and when listening") {
  const Recording song = Recording{server_rate}.play({.bpm = song_bpm, .bars = 8});
  std::vector<float> stereo;
  for (const float sample : song.samples) stereo.insert(stereo.end(), {sample, -sample});
  const Scratch folder;
  const std::string file = folder.write_audio("song.flac", stereo, server_rate, 2);
  CHECK_THAT(run(tactus_command({"analyze", file})).output, mentions("126"));
  CHECK(std::ranges::count(run(tactus_command({"analyze", file, "--live", "--beats"})).output, '\n') > 20);
  OscPeer tool;
  const Daemon daemon({"listen", "--input", file, "--to", tool.target()});
  tool.await_state("locked");
  // The first ticks have a rough tempo.
  for (int tick = 0; tick < 3; ++tick) tool.await("/tactus/beat");
  CHECK(std::get<float>(tool.await("/tactus/beat").arguments.at(3)) == Approx(song_bpm).margin(3));
}

TEST_CASE("a song with no chart sends its break and its drop on their bar lines") {
  const Scratch folder;
  dance_track(4).save(folder.path("song.wav"));
  OscPeer tool;
  Daemon daemon({"play", folder.path("song.wav"), "--device", "null", "--to", tool.target()});
  tool.await("/tactus/song");
  for (const auto& [address, bar] : {std::pair{"/tactus/break", 16}, std::pair{"/tactus/drop", 24}}) {
    REQUIRE(run(tactus_command(
                    {"ctl", "--server", daemon.server(), "seek", std::to_string((bar - 0.2) * dance_bar)}))
                .status == 0);
    tool.await(address);
    CHECK(tool.await("/tactus/beat").arguments.at(0) == proto::OscArgument{4 * bar + 1});
  }
}
