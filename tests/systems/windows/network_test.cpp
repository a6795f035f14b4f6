// Winsock's own ways, and the outputs that no other suite brings to Windows.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tactus/client.hpp>

#include <csignal>
#include <numeric>

#include "tests/e2e/status.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/takes.hpp"
#include "tests/support/unused_port.hpp"
#include "tests/systems/windows/setup.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

TEST_CASE("an output to a closed port and a client that vanishes disturb nobody") {
  OscPeer tool;
  Daemon daemon({"metronome", "--bpm", "600", "--device", "null", "--to", "osc@127.0.0.1:" + unused_port(),
                 "--to", tool.target()});
  Process watch(tactus_command({"watch", "--json", "--server", daemon.server()}));
  watch.await_line(R"("type":"beat")");
  watch.signal(SIGKILL);
  watch.wait();
  // The daemon's own socket now sends to two closed ports.
  output_of({"oscsend", "127.0.0.1", daemon.port(), "/tactus/subscribe", "i", unused_port()});

  Client client = Client::connect({daemon.server()});
  for (const int bpm : {500, 700, 900}) {
    REQUIRE(client.reply(client.send({"bpm", {bpm}}), patience).value().ok);
    CHECK(eventually([&] { return client.poll().bpm.value == bpm; }));
    while (std::get<float>(tool.await("/tactus/beat").arguments.at(3)) != static_cast<float>(bpm)) {
    }
  }
  CHECK(!status_of(daemon)["drops"].contains("send_failed"));
  daemon.stop();
  CHECK(daemon.errors().empty());
}

TEST_CASE("a second daemon on a port is refused, whichever addresses the two have") {
  const auto [held, wanted] = GENERATE(table<std::string, std::string>(
      {{"127.0.0.1", "127.0.0.1"}, {"0.0.0.0", "127.0.0.1"}, {"127.0.0.1", "0.0.0.0"}, {"::", "127.0.0.1"}}));
  CAPTURE(held, wanted);
  const Daemon first({"serve", "--device", "null", "--bind", held});
  const Outcome second = run(tactus_command({"serve", "--device", "null", "--duration", "1", "--bind", wanted,
                                             "--no-announce", "--port", first.port()}));
  CHECK(second.status == 1);
  CHECK_THAT(second.errors, mentions("cannot listen on") && mentions("give --port"));
  command(first, {"status"});
}

// Wine does not let a program choose the address that a datagram leaves by, so only the usual ones are asked.
TEST_CASE("a daemon on every address is followed, and serves its pages") {
  const auto [bind, host] = GENERATE(
      table<std::string, std::string>({{"0.0.0.0", "127.0.0.1"}, {"::", "127.0.0.1"}, {"::", "[::1]"}}));
  CAPTURE(bind, host);
  Daemon daemon({"metronome", "--device", "null", "--bind", bind});
  const std::string server = host + ":" + daemon.port();
  Client client = Client::connect({server});
  CHECK(eventually([&] { return client.poll().on_beat && client.sync().lock == Lock::locked; }));
  output_of(tactus_command({"ctl", "--server", server, "status"}));
  CHECK_THAT(output_of({"node", "-e", "fetch(process.argv[1]).then((r) => r.text()).then(console.log)",
                        "http://" + server + "/play"}),
             mentions("<canvas"));
  daemon.stop();
}

TEST_CASE("Art-Net timecode counts each frame of a song") {
  const auto frames_sent = [] {
    const Scratch folder;
    OscPeer witness;
    auto desk = platform::UdpSocket::bound_to({proto::Host::v4(127, 0, 0, 1)});
    Daemon daemon(paused_song(
        folder, 4, 120, 10ms,
        {"--to", "artnet@127.0.0.1:" + std::to_string(desk.local().port), "--to", witness.target()}));
    command(daemon, {"play"});
    witness.await("/tactus/end");
    daemon.stop();
    std::vector<int> frames;
    while (const auto packet = desk.receive()) {
      REQUIRE(packet->bytes.size() == 19);
      CHECK(std::string(packet->bytes.begin(), packet->bytes.begin() + 7) == "Art-Net");
      frames.push_back(packet->bytes[14] + 30 * packet->bytes[15]);
    }
    return frames;
  };
  std::vector<int> expected(60);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(best_take(frames_sent, [&](const auto& take) { return take == expected; }) == expected);
}

// Wine's MIDI needs an ALSA sequencer, which many kernels lack. So this shows what Tactus asks of Windows,
// and no more.
TEST_CASE("a stand-in for Windows' MIDI gets a start, 24 clocks a quarter note and a stop") {
  const Scratch folder;
  fs::copy(package_folder(), folder.path());
  output_of({"x86_64-w64-mingw32-gcc-posix", "-Wall", "-Wextra", "-Werror", "-shared", "-o",
             folder.path("winmm.dll"), std::string(TACTUS_HERE) + "/winmm_windows.c"});
  const std::string expected = "fa" + fmt::format("{}", fmt::join(Words(8UL * 24, "f8"), "")) + "fc";
  const auto messages_sent = [&] {
    Daemon daemon(paused_song(folder, 8, 240, 5ms, {"--to", "midi@stand-in"}),
                  {"TACTUS_WINDOWS_FOLDER=" + folder.path(), "WINEDLLOVERRIDES=winmm=native"});
    daemon.await_error("connected to the MIDI port");
    command(daemon, {"play"});
    std::string messages;
    while (!messages.ends_with("fc")) messages += daemon.await_line("midi ").substr(5);
    daemon.stop();
    daemon.await_line("midi closed");
    // The clock also runs while the song waits.
    return messages.substr(messages.find("fa"));
  };
  CHECK(best_take(
            messages_sent, [&](const auto& take) { return take == expected; }, stall_that_loses_a_tick) ==
        expected);
}
