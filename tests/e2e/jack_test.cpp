// The real program, while its JACK server dies, stalls and returns.
#include <tactus/client.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/sound_server.hpp"
#include "tests/support/takes.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

/// Waits until the daemon has said `text` so many times in all.
void await_news(const Daemon& daemon, const std::string& text, int times) {
  const auto has_said = [&] {
    const std::string errors = daemon.errors();
    int said = 0;
    for (std::size_t at = errors.find(text); at != std::string::npos; at = errors.find(text, at + 1)) ++said;
    return said == times;
  };
  const bool said = eventually(has_said);
  INFO(daemon.errors());
  REQUIRE(said);
}

bool is_connected(const JackServer& jack, const std::string& port, const std::string& other) {
  return eventually(
      [&] {
        return run({"jack_lsp", "-c", port}, jack.environment()).output.find(other) != std::string::npos;
      },
      50ms);
}

bool runs_at(const Daemon& daemon, int rate) {
  return eventually(
      [&] {
        const auto audio = status_of(daemon)["audio"];
        return audio["running"] == true && audio["rate"] == rate;
      },
      50ms);
}

bool hears(const Daemon& daemon, const JackServer& jack) {
  JackProbe probe(jack, patience, std::vector<float>(std::size_t{60} * server_rate, 0.5F));
  probe.connect();
  // The two channels are mixed.
  return eventually([&] { return status_of(daemon)["input"]["peak"] == 0.25; }, 50ms);
}

/// A daemon that plays a click and fires a cue each second, and a game that follows it.
class Show {
 public:
  explicit Show(const JackServer& jack)
      : daemon_(
            {"play", folder_.write_audio("song.wav", click_track(server_rate, seconds, 60, 0), server_rate),
             "--chart", folder_.write("cues.txt", labels()), "--bpm", "60", "--first-beat", "0", "--device",
             "system", "--paused"},
            jack.environment()),
        game_(Client::connect({daemon_.server()})) {
    REQUIRE(eventually([&] { return game_.poll().state == State::paused; }));
    REQUIRE(daemon_.ctl({"play"}).status == 0);
    await_cue();
  }

  Daemon& daemon() { return daemon_; }

  void await_cue() {
    follow();
    const std::size_t before = cues_.size();
    REQUIRE(eventually([&] { return follow() > before; }));
  }

  /// Each click is heard when the game is told that its own beat is, and no cue was lost or repeated.
  void check(const JackServer& jack) {
    CHECK(is_connected(jack, "PortAudio:out_0", "system:playback_1"));
    CHECK(is_connected(jack, "PortAudio:out_1", "system:playback_2"));
    const auto is_close = [](double error_ms) { return std::abs(error_ms) < 2; };
    const double error_ms = best_take([&] { return click_error_ms(jack); }, is_close, 2ms);
    CAPTURE(error_ms);
    CHECK(is_close(error_ms));
    Words expected;
    while (expected.size() < cues_.size()) expected.push_back("c" + std::to_string(expected.size()));
    CHECK(cues_ == expected);
  }

 private:
  static constexpr int seconds = 120;

  static std::string labels() {
    std::string text;
    for (int i = 0; i < seconds; ++i) {
      const std::string second = std::to_string(i);
      text.append(second).append("\t").append(second).append("\tc").append(second).append("\n");
    }
    return text;
  }

  /// Gives the number of cues so far.
  std::size_t follow() {
    for (const Event& event : game_.poll().events) {
      if (event.type == EventType::cue) cues_.emplace_back(event.name);
      if (event.type == EventType::beat) beats_[event.index % 64] = event.due;
    }
    return cues_.size();
  }

  double click_error_ms(const JackServer& jack) {
    JackProbe probe(jack, patience);
    probe.connect();
    for (int i = 0; i < 3; ++i) await_cue();
    probe.stop();
    const std::vector<FoundClick> clicks = find_clicks(probe.recording());
    REQUIRE(clicks.size() >= 2);
    const FoundClick& click = clicks[clicks.size() - 2];
    return to_milliseconds(beats_[click.index] - probe.time_of(click.frame));
  }

  Scratch folder_;
  Daemon daemon_;
  Client game_;
  Words cues_;
  std::map<std::int64_t, LocalTime> beats_;
};

/// What a process holds: threads, handles, and mappings of JACK's shared memory.
std::vector<std::ptrdiff_t> holdings_of(const Process& process) {
  const std::string folder = "/proc/" + std::to_string(process.id());
  std::vector<std::ptrdiff_t> counts;
  for (const char* list : {"/task", "/fd"})
    counts.push_back(std::distance(std::filesystem::directory_iterator(folder + list), {}));
  counts.push_back(0);
  std::ifstream maps(folder + "/maps");
  for (std::string line; std::getline(maps, line);)
    counts.back() += line.find("/dev/shm/jack") != std::string::npos;
  return counts;
}

}  // namespace

TEST_CASE("when JACK dies and returns, at any rate and period, the song sounds where it has got to") {
  JackServer jack;
  Show show(jack);
  const auto epoch = status_of(show.daemon())["epoch"];
  int deaths = 0;
  for (const auto [signal, rate, period] : {std::array{SIGKILL, 44'100, 512}, {SIGTERM, server_rate, 2048}}) {
    jack.end(signal);
    await_news(show.daemon(), "has stopped; keeping time on the system clock until it returns", ++deaths);
    CHECK(status_of(show.daemon())["audio"]["running"] == false);
    show.await_cue();
    jack.start(rate, period);
    await_news(show.daemon(), "audio device 'system' is back", deaths);
    CHECK(runs_at(show.daemon(), rate));
  }
  show.check(jack);
  CHECK(status_of(show.daemon())["epoch"] == epoch);
  show.daemon().stop();
}

TEST_CASE("a JACK server that is held up keeps the user's connections, unless it then dies") {
  JackServer jack;
  Show show(jack);
  REQUIRE(run({"jack_connect", "PortAudio:out_1", "system:playback_1"}, jack.environment()).status == 0);
  jack.signal(SIGSTOP);
  show.daemon().await_error("has stopped");
  show.await_cue();
  if (GENERATE(true, false)) {
    jack.signal(SIGCONT);
    show.daemon().await_error("is back");
    CHECK(is_connected(jack, "PortAudio:out_1", "system:playback_1"));
  } else {
    jack.end(SIGKILL);
    jack.start();
    show.daemon().await_error("is back");
  }
  show.check(jack);
  show.daemon().stop();
}

TEST_CASE("an input and a MIDI port come back after each death of JACK, and leave nothing behind") {
  JackServer jack;
  const Scratch folder;
  Words environment = jack.environment();
  environment.push_back(without_alsa(folder));
  Daemon daemon({"listen", "--device", "system", "--to", "midi"}, environment);
  daemon.await_error("connected as");
  std::vector<std::ptrdiff_t> first;
  for (int deaths = 1; deaths <= 6; ++deaths) {
    jack.end(deaths % 2 == 0 ? SIGTERM : SIGKILL);
    jack.start();
    await_news(daemon, "is back", deaths);
    await_news(daemon, "connected as", deaths + 1);
    if (first.empty()) first = holdings_of(daemon);
  }
  CHECK(holdings_of(daemon) == first);
  CHECK(is_connected(jack, "PortAudio:in_0", "system:capture_1"));
  CHECK(hears(daemon, jack));
  daemon.stop();
}

TEST_CASE("a source that is chosen while JACK is away gets its device when JACK returns") {
  JackServer jack;
  Daemon daemon({"demo", "--device", "system"}, jack.environment());
  const int signal = GENERATE(SIGKILL, SIGSTOP);
  jack.signal(signal);
  daemon.await_error("has stopped");
  REQUIRE(daemon.ctl({"source", "listen"}).status == 0);
  if (signal == SIGKILL) {
    daemon.await_error("no input device has 'system' in its name");
    jack.start();
  } else {
    jack.signal(SIGCONT);
  }
  REQUIRE(is_connected(jack, "PortAudio:in_0", "system:capture_1"));
  CHECK(hears(daemon, jack));
  daemon.stop();
}

TEST_CASE("while JACK is away, SIGTERM ends the daemon with 0") {
  const JackServer jack;
  Daemon daemon({"demo", "--device", "system"}, jack.environment());
  jack.signal(GENERATE(SIGKILL, SIGTERM, SIGSTOP));
  if (GENERATE(true, false)) daemon.await_error("has stopped");
  CHECK_NOTHROW(daemon.stop());
}

TEST_CASE("JACK is used when it starts after Tactus, on a machine with no other device") {
  JackServer jack;
  jack.end();
  const Scratch folder;
  Words environment = jack.environment();
  environment.push_back(without_alsa(folder));
  Daemon daemon({"demo"}, environment);
  daemon.await_error("no sound card was found");
  jack.start();
  daemon.await_error("audio device 'system' has appeared");
  CHECK(is_connected(jack, "PortAudio:out_0", "system:playback_1"));
  CHECK_THAT(run(tactus_command({"devices"}), environment).output,
             mentions("JACK           2    2   48000  system  (default input)  (default output)"));
  daemon.stop();
}

TEST_CASE("an ALSA device that leads to JACK comes back with it, beside a MIDI port") {
  JackServer jack;
  const Scratch folder;
  const std::string plugin =
      R"({ type jack playback_ports { 0 "system:playback_2" 1 "system:playback_1" } })";
  const Words ways{plugin, "{ type plug slave.pcm " + plugin + " }",
                   "{ type plug slave.pcm inner } pcm.inner " + plugin};
  Words environment = jack.environment();
  environment.push_back(without_alsa(folder, "pcm.way " + ways.at(GENERATE(0, 1, 2))));
  Daemon daemon({"demo", "--device", "way", "--to", "midi"}, environment);
  daemon.await_error("connected as");
  jack.end(SIGKILL);
  jack.start();
  daemon.await_error("audio device 'way' is back");
  await_news(daemon, "connected as", 2);
  CHECK(is_connected(jack, "PortAudio:out_0", "system:playback_2"));
  daemon.stop();
}

TEST_CASE("JACK's death is nothing to a daemon that plays elsewhere") {
  JackServer jack;
  const PulseServer pulse;
  Words environment = pulse.environment();
  environment.push_back(jack.environment().front());
  Daemon daemon({"demo", "--device", "pulse"}, environment);
  jack.end(SIGKILL);
  // This ends PortAudio, and starts it again.
  REQUIRE(daemon.ctl({"source", "listen"}).status == 0);
  CHECK(eventually(
      [&] { return !run({"pactl", "list", "short", "source-outputs"}, environment).output.empty(); }, 50ms));
  CHECK(daemon.errors().empty());
  daemon.stop();
}
