// MIDI messages out, and switches in.
#include <fmt/ranges.h>

#include "tests/sim/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

std::string hex_of(World& world) {
  Words messages;
  for (const Sent& sent : take(world)) messages.push_back(fmt::format("{:02x}", fmt::join(sent.bytes, "")));
  return joined(messages);
}

std::string warnings_of(const World& world) { return status_of(world)["warnings"].dump(); }

void hear(World& world, const proto::Bytes& message) {
  world.server().hear_midi(message, world.daemon_time(), world.daemon_time());
  world.turn();
}

}  // namespace

TEST_CASE("cues and signals become notes, controllers, programs and show control") {
  World world(
      1,
      configured(to("msc") + message("on = 'cue'\nname = 'pad'\nnote = 60\nvelocity = 90\nchannel = 10") +
                 message("on = 'cue'\nname = 'fx'\ncc = 20\nvalue = '{arg1}'\nrelease = 0") +
                 message("on = 'track'\nprogram = '{track}'\nchannel = 2") +
                 message("on = 'cue'\nprefix = 'LX'\nmsc = 'go'\ncue = '{number}'\nlist = 2\ndevice = 1")),
      {});
  world.disk.save("a", titled("a", 9s,
                              {range(1, 4, "pad"), point(2, "fx", {99}), point(3, "LX 1.10"),
                               point(5, "fx", {200}), point(6, "LX out")}));
  open_set(world, {listed("a")});
  world.command({"go"});
  world.run_for(8s);
  CHECK(hex_of(world) == "c101, 993c5a, b01463, b01400, f07f01020101312e31300032f7, 893c00");
  CHECK_THAT(warnings_of(world), mentions("'200' is not a number from 0 to 127"));
  CHECK_THAT(warnings_of(world), mentions("show control was not sent for 'LX out'"));
}

TEST_CASE("a controller follows a ramp, and is not sent again while it stands") {
  World world(1, configured(to("msc") + message("on = 'bar_phase'\ncc = 1\nrate = 240")), metronome());
  world.run_for(2s);
  const std::vector<Sent> sent = take(world);
  CHECK(sent.size() == Approx(123).margin(5));
  CHECK(std::ranges::is_sorted(sent, {}, &Sent::bytes));
}

TEST_CASE("the clock goes on at the song's tempo while it is stopped, unless it is switched off") {
  const bool idles = GENERATE(true, false);
  World world(1, configured(fmt::format("transport.paused = true\n{}idle_clock = {}", to("midi"), idles)),
              song());
  world.run_for(2s);
  CHECK(take(world).size() == Approx(idles ? 96 : 0).margin(1));
  world.command({"play"});
  world.run_for(1s);
  const std::vector<Sent> sent = take(world);
  const auto start = std::ranges::find(sent, proto::Bytes{0xfa}, &Sent::bytes);
  REQUIRE(start != sent.end());
  CHECK(start[1].time == start->time);
  if (idles) CHECK(start->time - start[-1].time > 10ms);
}

TEST_CASE("a song position past MIDI's range is reported and not wrapped") {
  World world(1, configured(to("midi") + "idle_clock = false"), song(3000s));
  world.run_for(1s);
  take(world);
  world.command({"seek", {2047.8}});
  world.run_for(300ms);
  CHECK_THAT(hex_of(world), mentions("fc, f27f7f, fb"));
  world.command({"seek", {2101.0}});
  world.run_for(1s);
  CHECK(hex_of(world).ends_with("fc"));
  world.run_for(200ms);
  CHECK(hex_of(world).starts_with("fb, f8"));
  CHECK_THAT(warnings_of(world), mentions("past the 4,096 quarter notes"));
}

TEST_CASE("MIDI timecode spells each second frame in eight pieces, and says where it stops") {
  const auto [fps, code, frames] = GENERATE(table<std::string, int, double>(
      {{"24", 0, 24}, {"25", 1, 25}, {"29.97", 2, 30 / 1.001}, {"30", 3, 30}}));
  World world(1, configured("timecode.fps = " + fps + "\n" + to("mtc")), {});
  world.disk.save("a", titled("a", 90s));
  open_set(world, {listed("a", {"timecode=17:20:00:00"})});
  take(world);
  world.command({"go"});
  world.run_for(10s);
  const std::vector<Sent> sent = take(world);
  const auto hours = static_cast<std::uint8_t>(code << 5 | 17);
  CHECK(sent[0].bytes == proto::Bytes{0xf0, 0x7f, 0x7f, 1, 1, hours, 20, 0, 0, 0xf7});
  proto::Bytes pieces;
  for (const Sent& one : std::span(sent).subspan(9, 8)) pieces.push_back(one.bytes.at(1));
  CHECK(pieces ==
        proto::Bytes{0x02, 0x10, 0x20, 0x30, 0x44, 0x51, 0x61, static_cast<std::uint8_t>(0x71 | code << 1)});
  CHECK(to_seconds(sent.at(801).time - sent[1].time) == Approx(200 / frames).margin(2e-4));
  world.command({"pause"});
  world.run_for(1s);
  CHECK(take(world).back().bytes.at(7) == 9);
}

TEST_CASE("notes, controllers and program changes are any verb") {
  World world(1, configured(R"([switches]
"note 60" = "go"
"cc 64 channel 2" = "cue down 1.10"
"cc 64 channel 2 off" = "cue up --at bar"
"CC7" = "volume {0..2}"
"program" = "standby {1..128}"
)"),
              {});
  for (const char* name : {"a", "b", "c"}) world.disk.save(name, titled(name, 60s));
  open_set(world, {listed("a"), listed("b"), listed("c")});
  hear(world, {0xc5, 2});
  hear(world, {0x90, 60, 0});
  CHECK((status_of(world)["title"] == "c" && status_of(world)["state"] == "paused"));
  hear(world, {0x93, 60, 1});
  hear(world, {0xb0, 7, 127});
  CHECK((status_of(world)["state"] == "playing" && status_of(world)["volume"] == 2));

  world.run_for(500ms);
  // A pedal on its way down and up, on another channel too; and then a switch that sends only presses.
  const std::size_t before = world.engine().schedule().cues().size();
  for (const int value : {30, 70, 100, 127, 60, 0, 127, 127}) {
    hear(world, {0xb0, 64, static_cast<std::uint8_t>(value)});
    hear(world, {0xb1, 64, static_cast<std::uint8_t>(value)});
  }
  CHECK(world.engine().schedule().cues().size() == before + 3);
  CHECK(world.engine().schedule().cues().back().arguments == std::vector<Argument>{"1.10"});
  CHECK(status_of(world)["waiting"].at(0)["command"] == "cue up");
  hear(world, {0xc0, 9});
  CHECK_THAT(warnings_of(world), mentions("a MIDI switch failed: the set list has no song '10'"));
}

TEST_CASE("a fault in a switch, a route or a message is named when the settings are read") {
  const auto [toml, cause] = GENERATE(table<std::string, std::string>({
      {"[switches]\n'pedal 1' = 'go'", "a.toml:2: switches.pedal 1: 'pedal 1' is not a MIDI message"},
      {"[switches]\n'note 128' = 'go'", "from 0 to 127"},
      {"[switches]\n'note 1' = 'goo'", "no command 'goo'"},
      {"[switches]\n'cc 1' = 'volume {0..3}'", "a gain from 0 to 2"},
      {"[routes]\nclick = 0", "routes.click: '0' is not a number from 1 to 64"},
      {"[routes]\nltc = 2", "ltc and main are both routed to output 2"},
      {to("midi") + message("on = 'beat'\nnote = 1\ncc = 2"), "needs one line like note = 60"},
      {to("midi") + message("on = 'beat'\nnote = 200"), "output.message.note: '200' is not a number"},
      {to("midi") + message("on = 'beat'\nprogram = 1\nvelocity = 2"),
       "output.message.velocity: unknown key"},
      {to("msc") + message("on = 'cue'\nmsc = 'go'\ncue = 1.10"), "put it in quotes"},
      {to("sacn") + message("on = 'beat'\nchannels = 513"), "from 1 to 512"},
      {to("sacn") + "universe = 0", "from 1 to 63999"},
      {to("sacn") + message("on = 'bar'\nlook = 'red'"), "there is no look 'red'"},
      {to("artdmx") + "priority = 1", "this kind of output has no such key"},
      {"[[song]]\ngain_db = -3", "a song needs a line like file"},
      {"[[song]]\nfile = 'a'\nthen = 'loop'", "song.then: then needs wait, continue or crossfade"},
  }));
  CHECK_THROWS_WITH(configured(toml), mentions(cause));
}
