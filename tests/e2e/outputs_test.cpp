// What tools get from the real program, whatever becomes of them or of it.
#include <fcntl.h>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <csignal>
#include <thread>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/unused_port.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;
using asio::ip::tcp;

namespace {

/// Takes one connection, reads its first beat and hangs up.
std::string first_beat(asio::io_context& io, tcp::acceptor& acceptor) {
  tcp::socket socket(io);
  std::string text;
  acceptor.async_accept(socket, [&](const asio::error_code& fault) {
    if (!fault) asio::async_read_until(socket, asio::dynamic_buffer(text), "strength", [](auto, auto) {});
  });
  io.restart();
  io.run_for(patience);
  return text;
}

}  // namespace

TEST_CASE("oscsend subscribes and drives the transport, and oscdump reads the ticks", "[threads]") {
  Daemon daemon({"metronome", "--device", "null", "--paused", "--meter", "3/4"});
  const std::string port = unused_port();
  Process dump({"oscdump", "-L", port});
  // The dump may not be listening yet, and a subscription starts with the state.
  REQUIRE(eventually([&] {
    run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/unsubscribe", "i", port});
    run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/subscribe", "i", port});
    return dump.read_line(500ms).has_value();
  }));
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/ctl/bpm", "f", "300"});
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/ctl/play"});
  CHECK_THAT(dump.await_line("/tactus/beat"), mentions(" 300.0"));
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/ctl/cue/bar", "sif", "go", "7", "0.5"});
  CHECK_THAT(dump.await_line("/tactus/cue"), mentions("siif \"go\" -1 7 0.5"));
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/ctl/pause"});
  dump.await_line("\"paused\"");
  daemon.stop();
}

TEST_CASE("an OS2L receiver that leaves and returns is told afresh that the beat has changed", "[threads]") {
  asio::io_context io;
  const std::string port = unused_port();
  const tcp::endpoint place(asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(std::stoi(port)));
  tcp::acceptor acceptor(io, place);
  // Otherwise the daemon would inherit the port, and keep it open.
  REQUIRE(fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC) == 0);
  const std::string name = "127.0.0.1:" + port;
  Daemon daemon({"metronome", "--bpm", "240", "--device", "null", "--to", "os2l@" + name});
  const auto afresh = mentions(R"({"evt":"beat","change":true,)");
  CHECK_THAT(first_beat(io, acceptor), afresh);

  acceptor.close();
  daemon.await_error("lost " + name);
  acceptor = tcp::acceptor(io, place);
  CHECK_THAT(first_beat(io, acceptor), afresh);
  daemon.stop();
}

TEST_CASE("a blocked standard output and a dead output delay nobody", "[threads]") {
  OscPeer tool;
  Words command{"metronome", "--device",  "null", "--bpm",
                "1000",      "--verbose", "--to", "osc@127.0.0.1:" + unused_port()};
  for (const char letter : {'a', 'b'})
    command.insert(command.end(), {"--division", std::string(60, letter) + "=1/48"});
  Daemon daemon(command);
  REQUIRE(eventually([&] { return status_of(daemon)["drops"].contains("log_full"); }, 300ms));
  run({"oscsend", "127.0.0.1", daemon.port(), "/tactus/subscribe", "is", tool.port(), "beat"});
  const int beat = tool.await("/tactus/beat").whole(0);
  CHECK(tool.receive().value().whole(0) > beat);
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
