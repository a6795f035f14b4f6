// The levels that sACN and Art-Net carry. tests/interop has a real receiver read the packets.
#include "tests/sim/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

const std::string node = to("sacn@127.0.0.1");

int level_of(const Sent& sent, int channel) { return sent.bytes.at(sent.bytes.size() - 513 + channel); }

/// The first channels, after that long.
std::string levels_after(World& world, Duration time) {
  world.run_for(time);
  const Sent last = take(world).back();
  return fmt::format("{} {} {}", level_of(last, 1), level_of(last, 2), level_of(last, 3));
}

}  // namespace

TEST_CASE("a pulse is at its height on the beat and decays, in a stream that keeps its rate") {
  World world(
      1, configured(node + message("on = 'beat'\nchannels = '1-4'\nlevels = [200, 0]\ndecay_beats = 0.5")),
      metronome());
  world.run_for(10s);
  const std::vector<Sent> sent = take(world);
  CHECK(sent.size() == Approx(44 * to_seconds(sent.back().time - sent.front().time) + 1).margin(1));
  std::size_t beats = 0;
  for (const Seen& seen : world.truth()) {
    if (seen.event.type != EventType::beat || seen.due > 9s) continue;
    const auto frame = std::ranges::find_if(
        sent, [&](const Sent& one) { return one.time > seen.due - 5ms && level_of(one, 1) > 0; });
    const TrueTime late =
        frame->time - (world.now() - (world.daemon_time() - world.engine().schedule().newest().time_after(
                                                                seen.event.position - Position{})));
    CHECK((late >= -100us && late < 1ms));
    CHECK((level_of(*frame, 3) == 200 && level_of(*frame, 4) == 0));
    CHECK(level_of(frame[5], 1) ==
          Approx(200 * (1 - to_seconds(frame[5].time - frame->time) / 0.25)).margin(2));
    ++beats;
  }
  CHECK(beats == 18);
}

TEST_CASE("a cue sets a look, a held one gives it back, and the highest level shows") {
  const std::string toml =
      node + "[output.looks.warm]\nfade_ms = 1000\n'1-3' = [200, 100, 0]\n[output.looks.cold]\n3 = 80\n" +
      message("on = 'cue'\nname = 'strobe'\nchannels = [1, 2]\nlevels = 150");
  World world(1, configured(toml), {});
  world.disk.save("a", titled("a", 60s, {point(1, "warm"), range(3, 5, "cold"), range(6, 50, "strobe")}));
  world.command({"load", {"a"}});
  CHECK(levels_after(world, 1s) == "0 0 0");
  world.run_for(620ms);
  CHECK(level_of(take(world).back(), 1) == Approx(100).margin(8));
  CHECK(levels_after(world, 1s) == "200 100 0");
  CHECK(levels_after(world, 1s) == "0 0 80");
  CHECK(levels_after(world, 2s) == "200 100 0");
  CHECK(levels_after(world, 1s) == "200 150 0");
  world.command({"stop"});
  CHECK(levels_after(world, 200ms) == "200 100 0");
  // The look and the count of frames outlast new settings.
  const std::uint8_t sequence = (world.run_for(50ms), take(world).back().bytes[111]);
  world.reconfigure(configured(toml + message("on = 'bar'\nchannels = 9")));
  world.run_for(50ms);
  CHECK(take(world).front().bytes[111] == static_cast<std::uint8_t>(sequence + 1));
  CHECK(levels_after(world, 100ms) == "200 100 0");
}

TEST_CASE("a mute or the end leaves no pulse on, and sACN says three times that the stream is over") {
  World world(1, configured(to("wled@127.0.0.1")), metronome());
  world.run_for(150ms);
  CHECK(level_of(take(world).back(), 508) > 0);
  world.command({"mute", {"wled"}});
  world.run_for(1s);
  Words last;
  for (const Sent& sent : take(world))
    last.push_back(fmt::format("{}:{:x}:{}", sent.bytes[114], sent.bytes[112], level_of(sent, 1)));
  CHECK(joined(last) ==
        "1:0:0, 2:0:0, 3:0:0, 1:40:0, 2:40:0, 3:40:0, 1:40:0, 2:40:0, 3:40:0, 1:40:0, 2:40:0, 3:40:0");
}

TEST_CASE("a preset goes over Art-Net too, from universe 0 or any other") {
  const auto [more, low, high] =
      GENERATE(table<std::string, int, int>({{"", 0, 0}, {"universe = 258", 2, 1}}));
  World world(1, configured(to("rgb@artnet://127.0.0.1") + more), metronome());
  world.run_for(7s);
  const std::vector<Sent> sent = take(world);
  CHECK(sent[0].to.port == 6454);
  CHECK(proto::Bytes(sent[0].bytes.begin(), sent[0].bytes.begin() + 18) ==
        proto::Bytes{'A', 'r', 't', '-', 'N', 'e', 't', 0, 0, 0x50, 0, 14, 1, 0,
                     static_cast<std::uint8_t>(low), static_cast<std::uint8_t>(high), 2, 0});
  CHECK(sent.at(255).bytes[12] == 1);
}
