// OLA, which drives real DMX interfaces, takes our sACN and Art-Net.
#include <csignal>
#include <set>
#include <sstream>

#include "tests/interop/setup.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

constexpr const char* own_address = "192.0.2.1";

/// A lighting network: one interface that is not loopback, and no gateway.
struct Cable {
  bool is_in = run({"sh", "-c",
                    std::string("ip link add lights type veth peer name nodes && ip address add ") +
                        own_address + "/24 dev lights && ip link set nodes up && ip link set lights up"})
                   .status == 0;

  Cable() = default;
  Cable(const Cable&) = delete;
  Cable& operator=(const Cable&) = delete;
  ~Cable() { run({"ip", "link", "delete", "lights"}); }
};

std::string configured_for_two_inputs(const Scratch& folder) {
  for (const char* plugin :
       {"dummy",    "espnet",  "ftdidmx",          "gpio",       "karate",   "kinet",  "milinst",
        "nanoleaf", "opendmx", "openpixelcontrol", "osc",        "pathport", "renard", "sandnet",
        "shownet",  "spi",     "spidmx",           "stageprofi", "uartdmx",  "usbdmx", "usbserial"})
    folder.write(std::string("ola-") + plugin + ".conf", "enabled = false\n");
  folder.write("ola-artnet.conf", "ip = lights\n");
  folder.write("ola-e131.conf", "ip = lights\n");
  return folder.path();
}

}  // namespace

TEST_CASE(
    "OLA gets a look and a held cue over sACN, multicast or not, and over Art-Net, and no cue is left on") {
  const Cable cable;
  if (!cable.is_in) {
    WARN("OLA was not tried: this user cannot make a network interface");
    return;
  }
  const Scratch folder;
  // It refuses to run as root, which it is not in a user namespace of its own.
  const Process ola({"unshare", "--user", "olad", "--config-dir", configured_for_two_inputs(folder),
                     "--no-http", "--no-register-with-dns-sd"});
  await_listener("--tcp", "9010");
  REQUIRE(eventually([] { return run({"ola_dev_info"}).output.find("E1.31") != std::string::npos; }));
  REQUIRE(run({"sh", "-c",
               "ola_patch -d 1 -p 0 -i -u 3 && ola_patch -d 2 -p 0 -i -u 7 && ola_patch -d 2 -p 1 -i -u 300"})
              .status == 0);

  const std::string same =
      "[output.looks.warm]\n'1-4' = [200, 100]\n[[output.message]]\non = 'cue'\nname = 'strobe'\nchannels = "
      "512\n";
  const std::string config =
      folder.write("show.toml", std::string("[[output]]\nto = 'artdmx@") + own_address + "'\nuniverse = 3\n" +
                                    same + "[[output]]\nto = 'sacn'\nuniverse = 300\n" + same +
                                    "[[output]]\nto = 'sacn@" + own_address + "'\nuniverse = 7\n" + same);
  Process recorder({"stdbuf", "-oL", "ola_recorder", "--record", "/dev/stdout", "--universes", "3,7,300"});
  Daemon daemon({"play", folder.write("cues.csv", "Time,End,Cue\n0,,warm\n0.2,900,strobe\n"), "--config",
                 config, "--device", "null"});
  const auto await_in_all = [&](const std::string& last_level) {
    for (std::set<std::string> universes; universes.size() < 3;) {
      const std::string line = recorder.await_line(" 200,100,200,100,0,");
      if (std::ranges::count(line, ',') == 511 && line.ends_with("," + last_level))
        universes.insert(line.substr(0, line.find(' ')));
    }
  };
  await_in_all("255");
  daemon.stop();
  await_in_all("0");
}
