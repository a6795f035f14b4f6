// `tactus doctor` meets real faults.
#include <netinet/in.h>
#include <unistd.h>

#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/sound_server.hpp"
#include "tests/support/unused_port.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

/// Another program's TCP port on loopback.
class Listener {
 public:
  Listener() {
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<std::uint16_t>(std::stoi(port))),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    REQUIRE(bind(handle_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    REQUIRE(listen(handle_, 4) == 0);
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { close(handle_); }

  const std::string port = unused_port();

 private:
  int handle_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

Words doctor(Words flags) {
  if (std::ranges::count(flags, "--port") == 0) flags.insert(flags.end(), {"--port", "0"});
  if (std::ranges::count(flags, "--device") == 0) flags.insert(flags.end(), {"--device", "null"});
  flags.insert(flags.begin(), "doctor");
  return tactus_command(flags);
}

void expect(const Outcome& outcome, int status, const Words& texts) {
  INFO(outcome.output << outcome.errors);
  CHECK(outcome.status == status);
  CHECK(std::ranges::count(outcome.errors, '\n') == status);
  for (const std::string& text : texts) CHECK_THAT(outcome.output, mentions(text));
}

}  // namespace

TEST_CASE("doctor tells a running Tactus from another program on the port") {
  Daemon daemon({"serve", "--device", "null"});
  expect(run(doctor({"--port", daemon.port()})), 0, {"Tactus is already running on " + daemon.server()});
  expect(run(doctor({"--port", daemon.port(), "--bind", "0.0.0.0"})), 0, {"Tactus is already running"});
  daemon.stop();

  const OscPeer udp;
  expect(run(doctor({"--port", udp.port()})), 1, {"UDP port       another program holds"});
  const Listener tcp;
  expect(run(doctor({"--port", tcp.port})), 1, {"TCP port       another program holds"});
  const Outcome no_web = run(doctor({"--port", tcp.port, "--no-web"}));
  expect(no_web, 0, {"127.0.0.1:" + tcp.port});
  CHECK_THAT(no_web.output, !mentions("TCP"));
}

TEST_CASE("doctor reads a configuration as the daemon does, and tries its outputs in silence") {
  const Scratch folder;
  const Scratch no_songs;
  const auto check = [&](const std::string& toml) {
    return run(doctor({"--config", folder.write("show.toml", toml)}));
  };
  const auto output = [](const std::string& to) { return "[[output]]\nto = '" + to + "'\n"; };
  OscPeer tool;
  const Listener desk;
  const std::string dead = "osc@127.0.0.1:" + unused_port();
  const std::string dead_desk = unused_port();
  folder.write("cues.txt", "1.0\t1.0\tgo\n");
  expect(check("song.file = 'cues.txt'\nnetwork.key = 'twelve letters'\nnetwork.media_folders = ['" +
               no_songs.path() + "']\n" + output(tool.target()) + output(dead) + output(dead) +
               output("os2l@127.0.0.1:" + desk.port) + output("os2l@127.0.0.1:" + dead_desk)),
         0,
         {"osc: a program listens", "osc-2: nothing listens", "osc-3: nothing listens", "os2l: it connects",
          "os2l-2: nothing listens", "is empty", "cues.txt loads", "none can reach"});
  CHECK_FALSE(tool.receive({}));

  expect(check("[network]\nprot = 1\n"), 1, {"show.toml:2: network.prot: unknown key"});
  expect(check("network.key = 'short'\n"), 1, {"at least 12"});
  expect(check("network.key_file = 'lost.key'\n"), 1, {"lost.key"});
  expect(check("network.media_folders = ['lost']\n"), 1, {"is not a folder"});
  expect(check("listen.library = ['" + no_songs.path() + "']\n"), 0, {"library", "is empty"});
  expect(check("listen.tracker = 'ears'\n"), 1, {"ears"});
  expect(check("listen.input = 'lost.wav'\n"), 1, {"lost.wav"});
  expect(check("song.file = 'lost.ogg'\n"), 1, {"PROBLEM  song"});
}

TEST_CASE("doctor knows no sound card from a wrong one, and from one that keeps no time") {
  const Scratch folder;
  const auto with_alsa = [&](const std::string& config) {
    // PortAudio aborts unless one of the devices fails to open, as one of the stock ones always does.
    const std::string absent = "pcm.absent { type hw card 99 }\n";
    return Words{"JACK_DEFAULT_SERVER=none",
                 "ALSA_CONFIG_PATH=" + folder.write("alsa.conf", absent + config)};
  };
  expect(run(doctor({"--device", "", "--to", "midi"}), with_alsa("")), 0,
         {"silent clock", "no ALSA sequencer"});
  expect(run(doctor({"--device", "", "--listen"}), with_alsa("")), 1, {"no device was found"});
  const Words racing = with_alsa("pcm.racer { type null }\n");
  expect(run(doctor({"--device", "USB"}), racing), 1, {"no device has 'USB'", "'racer'"});
  expect(run(doctor({"--device", "racer"}), racing), 1, {"'racer' does not keep time"});
}

TEST_CASE("doctor measures a real device both ways") {
  const JackServer jack;
  expect(run(doctor({"--device", "system", "--to", "midi"}), jack.environment()), 0,
         {"'system' runs at 48000 Hz", "ms to the output, which", "midi: it connects"});
  expect(run(doctor({"--device", "system", "--listen"}), jack.environment()), 0,
         {"ms from the input", "it is silent"});
  expect(run(doctor({"--device", "system", "--listen", "--channel", "9"}), jack.environment()), 1,
         {"no channel 9"});
}

TEST_CASE("doctor tells a pedal that is plugged in from one that is not") {
  const JackServer jack;
  const Process pedal({"jack_midiseq", "pedal", "20000", "0", "60", "2000"}, jack.environment());
  REQUIRE(eventually(
      [&] { return run({"jack_lsp"}, jack.environment()).output.find("pedal") != std::string::npos; }));
  const Scratch folder;
  const std::string config = folder.write("show.toml", "midi.from = ['pedal', 'FCB1010']\n");
  expect(run(doctor({"--config", config}), jack.environment()), 0,
         {"'pedal' connects", "no MIDI port has 'FCB1010'"});
}

TEST_CASE("doctor sees what a user with no privileges and no network may not do") {
  const auto powerless = [](const Words& command) {
    Words words{"prlimit", "--rtprio=0",         "unshare", "--map-root-user", "--net",
                "setpriv", "--bounding-set=-all"};
    words.insert(words.end(), command.begin(), command.end());
    return run(words);
  };
  if (powerless({"true"}).status != 0) {
    const char* ci = std::getenv("CI");
    REQUIRE_FALSE((ci && std::string_view(ci) == "true"));
    WARN("skipped: this user cannot make a namespace");
    return;
  }
  const Scratch folder;
  const Scratch songs;
  const std::string config = folder.write("show.toml", "[[output]]\nto = 'osc@192.0.2.1:9000'\n");
  using std::filesystem::perms;
  std::filesystem::permissions(folder.path(), perms::owner_read | perms::owner_exec);
  std::filesystem::permissions(songs.path(), perms::none);
  expect(powerless(doctor({"--bind", "0.0.0.0", "--config", config})), 0,
         {"priority is not allowed", "no route to 192.0.2.1:9000", "cannot write"});
  expect(powerless(doctor({"--bind", "0.0.0.0", "--port", "80", "--media-folder", songs.path()})), 1,
         {"may not listen on 0.0.0.0:80", "cannot be read"});
  expect(powerless(doctor({"--bind", "::2"})), 1, {"not on an address of this machine"});
  for (const Scratch* locked : {&folder, &songs})
    std::filesystem::permissions(locked->path(), perms::owner_all);
}

TEST_CASE("without FFmpeg doctor and play say so, and what needs no file still runs") {
  const Scratch folder;
  // The loader comes to these first, and cannot load them.
  for (int version = 59; version < 70; ++version)
    folder.write("libavformat.so." + std::to_string(version), "");
  const Words without{"LD_LIBRARY_PATH=" + folder.path()};
  const std::string cause = "FFmpeg, which reads audio files, is not installed";
  expect(run(doctor({}), without), 1, {cause});
  const std::string song = folder.write_audio("a.wav", std::vector<float>(9000), 48'000);
  CHECK_THAT(run(tactus_command({"play", song, "--port", "0", "--device", "null"}), without).errors,
             mentions(cause));
  CHECK(
      run(tactus_command({"demo", "--port", "0", "--device", "null", "--duration", "0.1"}), without).status ==
      0);
}
