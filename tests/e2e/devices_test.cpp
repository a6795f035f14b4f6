// Devices that come late, and the channels of an input.
#include <numbers>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sound_server.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

double height_of(int channel) { return 0.1 * (channel + 1); }

/// A source with a tone on each channel, whose height tells which it is.
class Interface {
 public:
  Interface(const PulseServer& pulse, int channels, const std::string& map)
      : environment_(pulse.environment()) {
    const std::string count = std::to_string(channels);
    Words load{"pactl",      "load-module", "module-null-sink", "sink_name=interface",
               "rate=48000", "norewinds=1", "channels=" + count};
    if (!map.empty()) load.push_back("channel_map=" + map);
    REQUIRE(run(load, environment_).status == 0);
    std::vector<float> second;
    for (int frame = 0; frame < server_rate; ++frame) {
      for (int channel = 0; channel < channels; ++channel)
        second.push_back(
            static_cast<float>(height_of(channel) * std::sin(2 * std::numbers::pi * frame / 48)));
    }
    const std::string tones =
        folder_.write("tones", {reinterpret_cast<const char*>(second.data()), second.size() * sizeof(float)});
    // It ends with the server.
    player_.emplace(
        Words{
            "sh", "-c",
            R"(while cat "$0"; do :; done | pacat -d interface --format=float32le --rate=48000 --no-remap --no-remix --channels="$1")",
            tones, count},
        environment_);
    environment_.emplace_back("PULSE_SOURCE=interface.monitor");
  }

  const Words& environment() const { return environment_; }

 private:
  Words environment_;
  Scratch folder_;
  std::optional<Process> player_;
};

bool hears(const Daemon& daemon, double height) {
  return eventually(
      [&] { return std::abs(status_of(daemon)["input"]["peak"].get<double>() - height) < 0.01; }, 50ms, 20s);
}

}  // namespace

TEST_CASE("each channel of a PulseAudio source is heard alone, whatever its place in a room") {
  const auto [channels, map] =
      GENERATE(table<int, std::string>({{8, ""},
                                        {8, "aux0,aux1,aux2,aux3,aux4,aux5,aux6,aux7"},
                                        {4, ""},
                                        {2, ""},
                                        {2, "front-right,front-left"},
                                        {1, ""}}));
  CAPTURE(channels, map);
  const PulseServer pulse;
  const Interface source(pulse, channels, map);
  for (int channel = 0; channel < channels; ++channel) {
    CAPTURE(channel);
    Daemon daemon({"listen", "--device", "pulse", "--channel", std::to_string(channel)},
                  source.environment());
    CHECK(hears(daemon, height_of(channel)));
    daemon.stop();
  }
  CHECK(hears(Daemon({"listen", "--device", "pulse"}, source.environment()),
              channels == 1 ? height_of(0) : (height_of(0) + height_of(1)) / 2));
  const Outcome beyond = run(tactus_command({"listen", "--port", "0", "--duration", "1", "--device", "pulse",
                                             "--channel", std::to_string(channels)}),
                             source.environment());
  CHECK(beyond.status == 1);
  CHECK_THAT(beyond.errors, mentions("has input channels 0 to " + std::to_string(channels - 1)));
}

TEST_CASE("an input from PulseAudio comes back with its server") {
  PulseServer pulse;
  Daemon daemon({"listen", "--device", "pulse", "--channel", "1"}, pulse.environment());
  pulse.end();
  daemon.await_error("keeping time on the system clock");
  pulse.start();
  daemon.await_error("is back");
  const Scratch folder;
  const Daemon player(
      {"play", folder.write_audio("song.wav", std::vector<float>(server_rate, 0.25F), server_rate), "--bpm",
       "120", "--loop", "--device", "pulse"},
      pulse.environment());
  CHECK(hears(daemon, 0.25));
  daemon.stop();
}

TEST_CASE(
    "a default device that is missing at the start is used when it appears, unless null was asked for") {
  PulseServer pulse;
  pulse.end();
  Words environment = pulse.environment();
  environment.emplace_back("JACK_DEFAULT_SERVER=tactus-test-none");
  if (run(tactus_command({"devices"}), environment).output.find("(default") != std::string::npos) {
    WARN("skipped: this machine has a sound card");
    return;
  }
  const Scratch folder;
  const std::string song =
      folder.write_audio("song.wav", std::vector<float>(server_rate, 0.25F), server_rate);
  const Words play{"play", song, "--bpm", "120", "--loop"};
  Daemon player(play, environment);
  Daemon listener({"listen", "--channel", "1"}, environment);
  Daemon switched({"metronome"}, environment);
  Daemon unheard({"play", song, "--bpm", "120", "--loop", "--device", "null"}, environment);
  REQUIRE(switched.ctl({"source", "listen"}).status == 0);
  switched.await_error("no sound input was found");

  pulse.start();
  CHECK(hears(listener, 0.25));
  CHECK(hears(switched, 0.25));
  player.await_error("has appeared");
  CHECK(player.errors() ==
        "tactus: no sound card was found, so this runs on a silent clock\n"
        "tactus: audio device 'default' has appeared, and is in use\n");
  CHECK(status_of(unheard)["audio"]["running"] == false);
  CHECK(unheard.errors().empty());
  for (Daemon* daemon : {&player, &listener, &switched, &unheard}) daemon->stop();
}
