// DNS-SD, against python-zeroconf.
#include "tests/interop/setup.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

/// Debian's own, which has Debian's zeroconf.
Words zeroconf_peer(const Words& arguments) {
  Words command{"/usr/bin/python3", "-B", "-u", TACTUS_ZEROCONF_PEER};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

}  // namespace

TEST_CASE("OS2L finds a receiver that announces itself, and releases beats only for QLC+") {
  const auto [name, second] =
      GENERATE(table<std::string, std::string>({{"Desk", R"("evt":"beat")"}, {"QLC+", R"("id":8341)"}}));
  Daemon daemon({"metronome", "--bpm", "240", "--device", "null", "--to", "os2l"});
  daemon.await_error("no receiver is announced");
  Process receiver(zeroconf_peer({"receive", name}));
  receiver.await_line(R"("evt":"beat")");
  CHECK_THAT(receiver.read_line().value_or(""), mentions(second));
  daemon.await_error("connected to '" + name.substr(0, 4));
  daemon.stop();
}

TEST_CASE(
    "a daemon that is open to the network is found, by ctl too, and says goodbye; one on loopback is not") {
  const Scratch folder;
  const Daemon hidden({"serve", "--device", "null"});
  Process browser(zeroconf_peer({"browse"}));
  Daemon open({"serve", "--device", "null", "--config", folder.write("a.toml", "network.bind = '0.0.0.0'")});
  CHECK(browser.await_line("found") == "found " + open.server());
  const std::string found = run(tactus_command({"ctl", "daemons"})).output;
  CHECK_THAT(found, mentions(R"("server":")" + open.server() + R"("}]})"));
  CHECK(std::ranges::count(found, '{') == 2);
  open.stop();
  CHECK(browser.read_line() == "gone");
}
