// Cues and commands under strain, with real sockets and receivers.
#include <unistd.h>

#include <tactus/client.hpp>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/takes.hpp"
#include "tests/support/unused_port.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

/// Audacity's labels: so many cues at one instant, and one more that keeps the song going.
std::string labels(int count, const std::string& time) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text.append(time).append("\t").append(time).append("\tc").append(std::to_string(i)).append("\n");
  return text + "600\t600\tlast\n";
}

Words cues_until(Client& client, const std::string& last) {
  Words ids;
  REQUIRE(eventually([&] {
    for (const Event& event : client.poll().events) {
      if (event.type == EventType::cue) ids.emplace_back(event.name);
    }
    return !ids.empty() && ids.back() == last;
  }));
  return ids;
}

}  // namespace

TEST_CASE("a client that is waiting for the daemon gets the cue at 0 s") {
  const Scratch folder;
  const std::string port = unused_port();
  Client client = Client::connect({"127.0.0.1:" + port});
  // By now it pings only four times a second.
  std::this_thread::sleep_for(1200ms);
  Daemon daemon(
      {"play", folder.write("a.txt", "0\t0\tfirst\n0.5\t0.5\tsecond\n"), "--device", "null", "--port", port});
  CHECK(cues_until(client, "second") == Words{"first", "second"});
  daemon.stop();
}

TEST_CASE("2,000 live cues in a second reach a client in order", "[threads]") {
  Daemon daemon({"metronome", "--device", "null"});
  Client client = Client::connect({daemon.server()});
  REQUIRE(eventually([&] { return client.poll().state == State::playing; }));
  const auto desk = platform::UdpSocket::aimed_at(platform::resolve(daemon.server(), 0).front());
  Words fired;
  for (const LocalTime start = now(); fired.size() < 2000;
       std::this_thread::sleep_until(start + std::ssize(fired) * 500us))
    REQUIRE(
        desk.send(proto::encode({"/tactus/ctl/cue", {fired.emplace_back(std::to_string(fired.size()))}})));
  CHECK(cues_until(client, "1999") == fired);
  daemon.stop();
}

TEST_CASE("300 cues at one instant all reach oscdump") {
  const Scratch folder;
  const std::string chart = folder.write("a.txt", labels(300, "1"));
  const auto take = [&] {
    const std::string port = unused_port();
    Process dump({"oscdump", "-L", port});
    Daemon daemon({"play", chart, "--device", "null", "--to", "osc@127.0.0.1:" + port});
    int cues = 0;
    for (std::string line; line.find("/tactus/beat iiif 4") == std::string::npos;
         line = dump.read_line().value())
      cues += line.find("/tactus/cue") != std::string::npos ? 1 : 0;
    daemon.stop();
    return cues;
  };
  CHECK(best_take(take, [](int cues) { return cues == 300; }) == 300);
}

TEST_CASE("100 cues at one instant are all pressed and released over OS2L", "[threads]") {
  const Scratch folder;
  asio::io_context io;
  asio::ip::tcp::acceptor listener(io, {asio::ip::address_v4::loopback(), 0});
  Daemon daemon({"play", folder.write("a.txt", labels(100, "0")), "--device", "null", "--paused", "--to",
                 "os2l@127.0.0.1:" + std::to_string(listener.local_endpoint().port())});
  asio::ip::tcp::socket tool = listener.accept();
  daemon.await_error("connected to");
  REQUIRE(daemon.ctl({"play"}).status == 0);
  std::string text;
  asio::read_until(tool, asio::dynamic_buffer(text), R"("name":"c99","state":"off")");
  for (int i = 0; i < 100; ++i) {
    const std::string button = R"("name":"c)" + std::to_string(i) + R"(","state":")";
    CHECK(text.find(button + "on") < text.find(button + "off"));
    CHECK_THAT(text, mentions(button + "off"));
  }
  daemon.stop();
}

TEST_CASE("with the most and the shortest divisions, the daemon still answers and ends") {
  OscPeer tool;
  Words arguments{"metronome", "--device", "null", "--bpm", "1000", "--to", tool.target()};
  for (int i = 0; i < 256; ++i)
    arguments.insert(arguments.end(), {"--division", "d" + std::to_string(i) + "=1/192"});
  Daemon daemon(arguments);
  tool.await("/tactus/division");
  REQUIRE(eventually([&] { return status_of(daemon)["drops"].contains("late_tick"); }));
  CHECK(daemon.ctl({"pause"}).status == 0);
  daemon.stop();
}

TEST_CASE("a load's warning reaches ctl and the status, and so does one for a chart that is not used",
          "[threads]") {
  const Scratch folder;
  folder.write("cues.txt", labels(1, "0"));
  Daemon daemon(
      {"metronome", "--device", "null", "--config", folder.write("a.toml", "[song]\nchart = 'cues.txt'\n")},
      {"XDG_CACHE_HOME=" + folder.path("cache")});
  const auto load = daemon.ctl({"load", folder.write_audio("quiet.wav", std::vector<float>(96'000), 48'000)});
  CHECK(load.status == 0);
  CHECK(load.output.empty());
  CHECK_THAT(load.errors, mentions("no beat was heard"));
  CHECK_THAT(status_of(daemon)["warnings"].dump(),
             mentions("no beat was heard") && mentions("cues.txt is not used"));
  daemon.stop();
}

TEST_CASE("the daemon's own user can load a private file, and another user only what that one may read",
          "[linux]") {
  namespace fs = std::filesystem;
  const Scratch folder;
  const std::string secret = folder.write("private/cues.txt", labels(1, "0"));
  const std::string open = folder.write("cues.txt", labels(1, "0"));
  const std::string program = folder.path("tactus");
  fs::copy_file(tactus_command({}).front(), program);
  for (const std::string& path : {folder.path(""), open, secret, program})
    fs::permissions(path, fs::perms{0755});
  fs::permissions(folder.path("private"), fs::perms{0700});
  Daemon daemon({"serve", "--device", "null"});
  CHECK(daemon.ctl({"load", secret}).status == 0);
  if (geteuid() == 0) {
    const auto as_nobody = [&](const std::string& file) {
      return run({"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", program, "ctl", "--server",
                  daemon.server(), "load", file});
    };
    CHECK_THAT(as_nobody(secret).errors, mentions("no file that you may read"));
    CHECK_THAT(as_nobody(open).errors, !mentions("may read"));
  } else {
    WARN("only root can send as another user");
  }
  daemon.stop();
}
