// What the outputs other than OSC send, in virtual time.
#include <fmt/ranges.h>

#include "tests/sim/outputs.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

/// Runs of clocks are counted, as in `FA 48 FC`.
std::string midi_text(const std::vector<Sent>& sent) {
  Words words;
  int clocks = 0;
  for (const Sent& one : sent) {
    if (one.bytes == proto::Bytes{0xf8}) {
      if (clocks++ > 0) words.pop_back();
      words.push_back(std::to_string(clocks));
    } else {
      clocks = 0;
      words.push_back(one.bytes[0] == 0xf2 ? fmt::format("@{}", one.bytes.at(1) + 128 * one.bytes.at(2))
                                           : fmt::format("{:X}", one.bytes[0]));
    }
  }
  return fmt::format("{}", fmt::join(words, " "));
}

std::string timecode(const Sent& sent) {
  return fmt::format("{}:{}:{}:{}", sent.bytes[17], sent.bytes[16], sent.bytes[15], sent.bytes[14]);
}

}  // namespace

TEST_CASE("OS2L marks each change, releases each beat and quotes a cue") {
  World world(1, configured(to("os2l")), song());
  world.run_for(700ms);
  world.command({"seek", {2.0}});
  world.run_for(300ms);
  world.command({"cue", {"a\"}"}});
  world.run_for(60ms);
  Words objects;
  for (const Sent& sent : take(world)) objects.emplace_back(sent.bytes.begin(), sent.bytes.end());
  const std::string release = R"({"evt":"cmd","id":8341,"param":0})";
  CHECK(objects == Words{R"({"evt":"beat","change":true,"pos":0,"bpm":120.000,"strength":1.00})", release,
                         R"({"evt":"beat","change":false,"pos":1,"bpm":120.000,"strength":1.00})", release,
                         R"({"evt":"beat","change":true,"pos":4,"bpm":120.000,"strength":1.00})", release,
                         R"({"evt":"btn","name":"a\u0022\u007d","state":"on"})",
                         R"({"evt":"btn","name":"a\u0022\u007d","state":"off"})"});
}

TEST_CASE("Art-Net has one packet at each frame's start, at each rate") {
  const auto [fps, type, at_a_minute] = GENERATE(table<std::string, int, std::string>(
      {{"24", 0, "0:1:0:0"}, {"25", 1, "0:1:0:0"}, {"29.97", 2, "0:1:0:2"}, {"30", 3, "0:1:0:0"}}));
  const double rate = type == 2 ? 30'000 / 1001.0 : std::stod(fps);
  World world(1, configured(to("artnet") + "fps = " + fps), song(4000s));
  world.run_for(62s);
  const std::vector<Sent> sent = take(world);
  CHECK(sent[0].bytes == proto::Bytes{'A', 'r', 't', '-', 'N', 'e', 't', 0, 0, 0x97, 0, 14, 0, 0, 0, 0, 0, 0,
                                      static_cast<std::uint8_t>(type)});
  CHECK(timecode(sent.at(60 * std::llround(rate))) == at_a_minute);
  double worst = 0;
  for (std::size_t frame = 0; frame < sent.size(); ++frame) {
    worst = std::max(
        worst, std::abs(to_seconds(sent[frame].time - sent[0].time) - static_cast<double>(frame) / rate));
  }
  CHECK(worst < 100e-6);

  world.command({"pause"});
  world.run_for(1s);
  take(world);
  world.command({"seek", {3599.99}});
  world.run_for(1s);
  CHECK(take(world).empty());
  world.command({"play"});
  world.run_for(1s);
  CHECK(timecode(take(world).at(0)) == "1:0:0:0");
}

TEST_CASE("Art-Net has each frame of a loop once in every pass") {
  World world(1, configured(to("artnet")), song(), 150e-6);
  world.command({"loop", {0.0, 0.5}});
  world.run_for(20s);
  const std::vector<Sent> sent = take(world);
  REQUIRE(sent.size() > 590);
  for (std::size_t i = 0; i < sent.size(); ++i) REQUIRE(sent[i].bytes[14] == i % 15);
}

TEST_CASE("MIDI has 24 clocks a quarter note, and says where the song is after each move") {
  World world(1, configured("transport.start_delay = 0.3\n" + to("midi") + "idle_clock = false"), song(100s));
  world.run_for(1s);
  world.command({"seek", {10.01}, At::bar});
  world.run_for(1500ms);
  world.command({"pause", {}, At::bar});
  world.run_for(3s);
  CHECK(midi_text(take(world)) == "FA 96 FC @81 FB 90 FC");
  world.command({"loop", {12.0, 13.0}});
  world.command({"play"});
  world.run_for(1500ms);
  world.command({"speed", {2.0}, At::beat});
  world.command({"stop", {}, At::bar});
  world.run_for(2s);
  CHECK(midi_text(take(world)) == "@96 FB 48 FC @96 FB 48 FC");

  World eighths(1, configured(to("midi") + "idle_clock = false"), metronome({6, 8}));
  eighths.run_for(1s);
  eighths.command({"bpm", {200.0}});
  eighths.command({"stop", {}, At::bar});
  eighths.run_for(2s);
  CHECK(midi_text(take(eighths)) == "FA 72 FC");
}

TEST_CASE("Link is led with the tempo at each beat and the phase at each bar, early by its latency") {
  World world(1, configured(to("link") + "latency_ms = 30"), metronome({3, 4}));
  world.run_for(3s);
  std::erase_if(world.pulses, [](const LinkPulse& pulse) { return !pulse.bar; });
  REQUIRE(world.pulses.size() == 2);
  CHECK(world.pulses[1].bar == Quarters{3});
  CHECK(world.pulses[1].bpm.value == Approx(120).margin(0.01));
  CHECK(to_milliseconds(world.engine().schedule().newest().time_after(1500ms) - world.pulses[1].time) ==
        Approx(30).margin(0.1));
}
