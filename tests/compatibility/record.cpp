// record_pins VERSION prints a conversation of today's client and daemon about that folder's chart.
#include <fmt/format.h>

#include "lib/client/session.hpp"
#include "tests/compatibility/pins.hpp"

using namespace tactus;
using namespace std::chrono_literals;

namespace {

void print(std::string_view sender, Duration time, proto::ByteView bytes) {
  fmt::print("{} {} {}:\n", sender, time / 1ms, proto::decode(bytes).value().address);
  for (std::size_t first = 0; first < bytes.size(); first += 52) {
    fmt::print("  {:02x}\n",
               fmt::join(bytes.subspan(first, std::min<std::size_t>(52, bytes.size() - first)), ""));
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw Error("usage: record_pins VERSION");
  const std::map<Duration, Command> commands{{200ms, {"play"}},
                                             {1100ms, {"cue", {"live", 7, 0.5, "text"}}},
                                             {1200ms, {"seek", {-1e9}}},
                                             {1300ms, {"seek", {2.75}, At::bar}},
                                             {3000ms, {"pause", {}, At::beat}}};
  Engine engine(pins::settings(), {pins::boot, "recording"}, pins::song(argv[1]), pins::daemon_start);
  Session session({.key = pins::key}, 1);
  fmt::print("# Written by record_pins. SENDER MILLISECONDS ADDRESS: DATAGRAM\n");
  Duration time{};
  for (; time < 4s; time += 1ms) {
    const DaemonTime daemon_time = pins::daemon_start + time;
    const LocalTime client_time = pins::client_start + time;
    if (commands.contains(time)) session.send(commands.at(time), client_time);
    for (const proto::Bytes& datagram : session.advance(client_time)) {
      print("client", time, datagram);
      engine.receive({datagram, pins::remote, daemon_time}, daemon_time);
    }
    for (const proto::Bytes& datagram : pins::turn(engine, daemon_time)) {
      print("daemon", time, datagram);
      session.receive(datagram, client_time);
    }
  }
  print("client", time, session.goodbye());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
