// The real program on the silent clock, with real sockets, tools and clients.
#include <tactus/client.hpp>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;
using Json = nlohmann::json;

namespace {

template <class Condition>
void poll_until(Client& client, Condition condition) {
  for (const LocalTime end = now() + patience; !condition(client.poll()); std::this_thread::sleep_for(2ms)) {
    if (now() > end) FAIL("the client never saw it");
  }
}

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

TEST_CASE("oscsend subscribes and drives the transport, and oscdump reads the ticks", "[threads]") {
  Daemon daemon({"metronome", "--device", "null", "--paused", "--meter", "3/4"});
  const std::string port = OscPeer().port();
  Process dump({"oscdump", "-L", port});
  // The dump may not be listening yet, and a subscription starts with the state.
  do {
    run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/unsubscribe", "i", port});
    run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/subscribe", "i", port});
  } while (!dump.read_line(500ms));
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/ctl/bpm", "f", "300"});
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/ctl/play"});
  CHECK_THAT(dump.await_line("/tactus/beat"), mentions(" 300.0"));
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/ctl/cue/bar", "sif", "go", "7", "0.5"});
  CHECK_THAT(dump.await_line("/tactus/cue"), mentions("siif \"go\" -1 7 0.5"));
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/ctl/pause"});
  dump.await_line("\"paused\"");
  daemon.stop();
}

TEST_CASE("a game loads a song, gets its chart, and keeps it when a later load fails", "[threads]") {
  const Scratch folder;
  Daemon daemon({"serve", "--device", "null", "--paused"});
  Client client =
      Client::connect({.server = "localhost:" + daemon.port(), .cache_folder = folder.path("cache")});
  CHECK_THAT(client.reply(client.play(), patience)->text, mentions("load one first"));

  std::string notes;
  for (int i = 0; i < 5000; ++i) notes += (i > 0 ? "," : "") + std::to_string(i * 6);
  const std::string chart = folder.write("long.json", R"({"fps": 60, "lanes": [[)" + notes + "]]}");
  REQUIRE(client.reply(client.load(chart), patience)->ok);
  poll_until(client, [](const Frame& frame) { return frame.chart && frame.state == State::paused; });
  CHECK(client.poll().chart->notes.size() == 5000);
  CHECK(!std::filesystem::is_empty(folder.path("cache")));

  client.seek(at_seconds(12.5));
  const Json before = Json::parse(client.reply(client.send({"status"}), patience)->text);
  CHECK(before["position"] == 12.5);
  CHECK_THAT(daemon.ctl({"load", folder.write("bad.wav", "RIFFnonsense")}).errors,
             mentions("bad.wav: damaged"));
  CHECK_THAT(daemon.ctl({"bpm", "0"}).errors, mentions("bpm needs a tempo from 1 to 1000"));
  CHECK(daemon.ctl({"seek", "9999"}).status == 1);
  CHECK(status_of(daemon)["epoch"] == before["epoch"]);
  daemon.stop();
}

TEST_CASE("a client notices a restarted daemon and follows it, over IPv6 where there is any", "[threads]") {
  const bool v6 = std::filesystem::exists("/proc/net/if_inet6") &&
                  run({"grep", "-q", " lo$", "/proc/net/if_inet6"}).status == 0;
  const std::string host = v6 ? "::1" : "127.0.0.1";
  std::optional<Daemon> daemon(std::in_place,
                               Words{"metronome", "--device", "null", "--bind", host, "--bpm", "100"});
  const std::string port = daemon->port();
  Client client = Client::connect({.server = (v6 ? "[::1]:" : "127.0.0.1:") + port});
  poll_until(client, [&](const Frame& frame) { return frame.on_beat && client.sync().lock == Lock::locked; });
  const std::uint64_t boot = client.sync().boot;
  daemon->stop();
  daemon.emplace(Words{"metronome", "--device", "null", "--bind", host, "--bpm", "200", "--port", port});
  poll_until(client, [](const Frame& frame) { return frame.on_beat && frame.bpm.value == 200; });
  CHECK(client.sync().boot != boot);
  daemon->stop();
}

TEST_CASE("a daemon on every address answers from the one that was asked") {
  const Daemon daemon({"serve", "--device", "null", "--bind", GENERATE("0.0.0.0", "::")});
  CHECK(run(tactus_command({"ctl", "--server", "127.0.0.2:" + daemon.port(), "status"})).status == 0);
}

TEST_CASE("a blocked standard output and a dead output delay nobody", "[threads]") {
  OscPeer tool;
  Words command{"metronome", "--device",  "null", "--bpm",
                "1000",      "--verbose", "--to", "osc@127.0.0.1:" + OscPeer().port()};
  for (const char letter : {'a', 'b'})
    command.insert(command.end(), {"--division", std::string(60, letter) + "=1/48"});
  Daemon daemon(command);
  for (const LocalTime end = now() + patience; !status_of(daemon)["drops"].contains("log_full");) {
    REQUIRE(now() < end);
    std::this_thread::sleep_for(300ms);
  }
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/subscribe", "is", tool.port(), "beat"});
  const int beat = tool.await("/tactus/beat").whole(0);
  CHECK(tool.receive()->whole(0) > beat);
  daemon.stop();
}

TEST_CASE("a daemon that was stopped for a while sends none of the beats that it missed") {
  OscPeer tool;
  Daemon daemon({"metronome", "--device", "null", "--bpm", "600", "--to", tool.target()});
  tool.await("/tactus/beat");
  daemon.signal(SIGSTOP);
  std::this_thread::sleep_for(1500ms);
  while (tool.receive(0s)) {
  }
  daemon.signal(SIGCONT);
  CHECK(tool.await("/tactus/beat").whole(0) >= 14);
  CHECK(status_of(daemon)["drops"]["late_tick"] >= 5);
}

TEST_CASE("the daemon ends with status 0 on a signal, after its duration and with its parent") {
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

TEST_CASE("bad input gets one line that names the cause") {
  const Scratch folder;
  const Daemon first({"serve", "--device", "null"});
  const std::vector<std::pair<Words, std::string>> cases{
      {{"metronome", "--bpm", "0"}, "--bpm: the BPM must be from 1 to 1000, not 0"},
      {{"metronome", "--bpm", "-5"}, "not -5"},
      {{"metronome", "--meter", "3"}, "--meter: '3' is not a metre"},
      {{"metronome", "--division", "a=0"}, "--division: '0' is not a number above zero"},
      {{"metronome", "--to", "smoke"}, "no output preset 'smoke'"},
      {{"metronome", "--tempo", "3"}, "--tempo"},
      {{"metronome", "--port", first.port()}, ":" + first.port() + ": the port is already in use"},
      {{"metronome", "--port", "0", "--device", "no such card"},
       "no output device has 'no such card' in its name"},
      {{"play", folder.path("gone.ogg"), "--port", "0"}, "gone.ogg: No such file"},
      {{"play", folder.write("noise.mp3", std::string(5000, 'x')), "--port", "0"}, "noise.mp3: damaged"},
      {{"play", folder.write("mute.csv", "Sound0,lost.ogg\nBPM,120\nseq0:0,01"), "--port", "0"},
       "its audio, 'lost.ogg'"},
      {{"listen", "--tracker", "ears", "--device", "null", "--port", "0"}, "ears"},
      {{"serve", "--config", folder.write("a.toml", "[network]\n\nprot = 1\n")},
       "a.toml:3: network.prot: unknown key"},
      {{"serve", "--config", folder.path("gone.toml")}, "gone.toml: No such file"},
      {{"ctl", "--server", first.server(), "dance\x1b[2J"}, "no command 'dance?[2J'"},
      {{"watch", "--fps", "0"}, "--fps needs a number"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run(tactus_command(arguments));
    CAPTURE(arguments);
    CHECK(outcome.status != 0);
    CHECK_THAT(outcome.errors, mentions(cause));
    CHECK(std::ranges::count(outcome.errors, '\n') == 1);
  }
}

TEST_CASE("flags override the configuration, and the examples are accepted") {
  const Scratch folder;
  const std::string config =
      folder.write("a.toml", "[metronome]\nbpm = 90\nmeter = \"7/8\"\n[audio]\ndevice = \"null\"\n");
  const Json status = status_of(Daemon({"metronome", "--config", config, "--bpm", "133"}));
  CHECK(status["bpm"] == 133);
  CHECK(status["meter"] == "7/8");

  int examples = 0;
  for (const auto& file : std::filesystem::directory_iterator(TACTUS_CONFIG_FOLDER)) {
    if (file.path().extension() != ".toml") continue;
    ++examples;
    Daemon({"serve", "--config", file.path().string(), "--device", "null", "--bind", "127.0.0.1", "--to",
            OscPeer().target()})
        .stop();
  }
  CHECK(examples >= 2);
}
