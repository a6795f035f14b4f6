// What each kind of output sends, from its configuration on, in virtual time.
#include <fmt/format.h>

#include "daemon/config/config_file.hpp"
#include "daemon/config/presets.hpp"
#include "tests/sim/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace tactus;
using namespace tactus::sim;
using test::Words;

namespace {

EngineSettings configured(const std::string& toml) {
  const test::Scratch folder;
  Settings settings;
  read_config(folder.write("a.toml", toml), settings);
  check(settings);
  return settings.engine;
}

std::string to(const std::string& preset) { return "[[output]]\nto = '" + preset + "'\n"; }
const std::string bare = to("osc") + "signals = []\n";
std::string message(const std::string& lines) { return "[[output.message]]\n" + lines + "\n"; }

/// 120 BPM, with no sound.
LoadedSong song(Duration length = 600s) {
  return LoadedSong::of(Song::of(std::make_shared<const Chart>(), length));
}
LoadedSong metronome(Meter meter = {}) { return LoadedSong::of(Song::metronome({120}, meter)); }

std::vector<Sent> take(World& world) {
  std::vector<Sent> sent = std::exchange(world.sent(), {});
  std::erase_if(sent, [](const Sent& one) { return one.output.empty(); });
  return sent;
}

std::string osc_text(const Sent& sent) {
  const proto::OscMessage osc = proto::decode(sent.bytes).value();
  std::string text = osc.address;
  for (const proto::OscArgument& argument : osc.arguments) {
    if (const auto* whole = std::get_if<std::int32_t>(&argument)) text += fmt::format(" {}", *whole);
    if (const auto* real = std::get_if<float>(&argument)) text += fmt::format(" {:.3f}", *real);
    if (const auto* words = std::get_if<std::string>(&argument)) text += " <" + *words + ">";
  }
  return text;
}

Words osc_texts(World& world) {
  Words texts;
  for (const Sent& sent : take(world)) texts.push_back(osc_text(sent));
  return texts;
}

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

TEST_CASE("each preset, copied into a configuration, is that preset") {
  for (const Preset& preset : presets()) {
    CAPTURE(preset.name);
    CHECK(configured(std::string(preset.text)).outputs.at(0).same_messages(parse_output(preset.name)));
  }
  CHECK(presets().size() == 13);
}

TEST_CASE("the presets send what their tools expect") {
  const auto [preset, expected] = GENERATE(table<std::string, Words>({
      {"qlcplus", {"/beat 1.000", "/bar 1.000", "/beat 0.000", "/bar 0.000"}},
      {"resolume", {"/composition/tempocontroller/tempo 0.208", "/composition/tempocontroller/resync 1"}},
      {"resolume-bpm",
       {"/composition/tempocontroller/tempo 120.000", "/composition/tempocontroller/resync 1"}},
      {"grandma3", {"/cmd <Master 3.1 At BPM 120.0>"}},
      {"eos", {"/eos/user/0/newcmd/Effect/1/BPM/120/#"}},
      {"magicq", {"/pb/1/go 1", "/pb/2/flash 1", "/pb/2/flash 0"}},
      {"madmapper",
       {"/master/Global_BPM/BPM 120.000", "/master/Global_BPM/Resync 1.000",
        "/master/Global_BPM/Resync 0.000"}},
  }));
  World world(1, configured(to(preset)), metronome());
  world.run_for(500ms);
  CHECK(osc_texts(world) == expected);
}

TEST_CASE("resync comes only on a downbeat, and only when the phase has moved") {
  World world(1, configured(bare + message("on = 'resync'\naddress = '/resync'\nargs = ['{beat_in_bar}']")),
              metronome());
  world.run_for(9s);
  world.command({"bpm", {133.0}});
  world.run_for(9s);
  CHECK(osc_texts(world) == Words{"/resync 0"});
  world.command({"pause"});
  world.run_for(700ms);
  world.command({"play"});
  world.run_for(9s);
  CHECK(osc_texts(world) == Words{"/resync 0"});
}

TEST_CASE("each pulse falls where its phase wraps, and ramps keep their rate") {
  const auto [pulse, ramp, beats] = GENERATE(table<std::string, std::string, int>(
      {{"on = 'beat'", "on = 'beat_phase'", 1},
       {"on = 'bar'", "on = 'bar_phase'", 3},
       {"on = 'phrase'\nbeats = 12", "on = 'phrase_phase'\nbeats = 12", 12},
       {"on = 'division'\nname = 'two'", "on = 'division_phase'\nname = 'two'", 2}}));
  World world(
      1,
      configured("divisions.two = 2\n" + bare + "latency_ms = 40\n" +
                 message(pulse + "\naddress = '/pulse'") + message(ramp + "\naddress = '/ramp'\nrate = 50")),
      metronome({3, 4}), 100e-6);
  world.run_for(18s);
  std::vector<TrueTime> pulses;
  std::vector<TrueTime> wraps;
  float last = 0;
  std::size_t samples = 0;
  for (const Sent& sent : take(world)) {
    const proto::OscMessage osc = proto::decode(sent.bytes).value();
    if (osc.address == "/pulse") pulses.push_back(sent.time);
    if (osc.address != "/ramp") continue;
    ++samples;
    if (const float phase = *osc.get<float>(0); std::exchange(last, phase) > phase + 0.5)
      wraps.push_back(sent.time);
  }
  REQUIRE(pulses.size() == 36U / beats);
  pulses.erase(pulses.begin());
  CHECK(wraps == pulses);
  CHECK(samples == Approx(18 * 50 + 36.0 / beats).margin(8));
}

TEST_CASE("phrase makes the nearest bar line the start of each phrase") {
  World world(1, configured(bare + message("on = 'phrase'\naddress = '/{bar}'\nargs = []")), metronome());
  world.run_for(5700ms);
  world.command({"phrase"});
  world.run_for(10s);
  CHECK(osc_texts(world) == Words{"/0", "/3", "/7"});
}

TEST_CASE("a cue runs any message, with scaling, and its text stays text") {
  World world(1,
              configured(bare +
                         message("on = 'cue'\nname = 'dim'\naddress = '/dim'\nargs = [{value = 'arg1', from "
                                 "= [0, 10], to = [0, 255], type = 'int'}, '{arguments}']") +
                         message(R"(on = 'cue'
address = '/go/{id}'
args = ['Go "{id}" {id}', '{{"id":"{id:json}"}}'])")),
              metronome());
  world.command({"cue", {"dim", 4.0}});
  CHECK(osc_texts(world).at(0) == "/dim 102 <4.000000>");
  world.command({"cue", {"a\"; Off 1/*\n}"}});
  CHECK(
      osc_texts(world) ==
      Words{
          R"(/go/a___Off_1____ <Go "a__ Off 1____" a___Off_1____> <{"id":"a\u0022; Off 1/*\u000a\u007d"}>)"});
}

TEST_CASE("stop, silence, mute, a reload and the daemon's end each release a held trigger") {
  const std::string toml =
      bare + message("on = 'beat'\naddress = '/hold'\nrelease = [0]\nrelease_ms = 60000");
  const std::string ending = GENERATE("stop", "pause", "mute", "reload", "end", "silence");
  CAPTURE(ending);
  EngineSettings settings = configured(toml);
  if (ending == "silence") settings.sources.first = SourceKind::listen;
  World world(1, settings, metronome());
  Estimate estimate{.levels = {.peak = 0.5, .rms = 0.2F}, .pulse = {.confidence = 1, .music = 1}};
  const auto hear_for = [&](Duration time) {
    for (const TrueTime end = world.now() + time; world.now() < end; world.run_for(20ms)) {
      estimate.heard = Position{world.now()};
      estimate.pulse.phase = std::fmod(to_seconds(world.now()) * 2, 1);
      world.engine().hear(estimate, world.daemon_time());
    }
  };
  hear_for(6200ms);
  const Words before = osc_texts(world);
  REQUIRE(before.size() >= 3);
  CHECK(Words(before.end() - 3, before.end()) == Words{"/hold 1.000", "/hold 0", "/hold 1.000"});

  if (ending == "reload") {
    world.engine().reconfigure({}, world.daemon_time());
  } else if (ending == "end") {
    world.engine().close(world.daemon_time());
  } else if (ending != "silence") {
    world.command({ending, {"osc"}});
  }
  estimate = {};
  world.turn();
  hear_for(ending == "end" ? 0s : 5s);
  const Words after = osc_texts(world);
  REQUIRE(!after.empty());
  CHECK(after.back() == "/hold 0");
}

TEST_CASE("a trim moves one output and loses no beat, and a reload keeps it and leaves the output alone") {
  const std::string toml =
      to("osc") + "signals = 'beat'\nlatency_ms = 10\n" + to("osc") + "signals = 'beat'\n";
  World world(1, configured(toml), metronome());
  world.run_for(1s);
  world.command({"trim", {"osc", 25.0}});
  world.command({"latency", {"osc-2", -20.0}});
  world.run_for(1s);
  world.engine().reconfigure(
      configured("divisions.third = '1/3'\n" + toml + to("osc") + "signals = 'division'"),
      world.daemon_time());
  world.run_for(1s);
  std::map<std::string, std::vector<TrueTime>> times;
  for (const Sent& sent : take(world)) times[sent.output].push_back(sent.time);
  REQUIRE(times["osc"].size() == 6);
  REQUIRE(times["osc-2"].size() == 6);
  CHECK(to_milliseconds(times["osc-2"][0] - times["osc"][0]) == Approx(10).margin(0.1));
  CHECK(to_milliseconds(times["osc-2"][5] - times["osc"][5]) == Approx(55).margin(0.1));
  CHECK(times["osc-3"].size() == 6);
}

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
  World world(1, configured("transport.start_delay = 0.3\n" + to("midi")), song(100s));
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

  World eighths(1, configured(to("midi")), metronome({6, 8}));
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

TEST_CASE("following Link, indices only rise through a forced phase, and the beat coasts when the peers go") {
  World world(1, {.sources = {SourceKind::link}}, {});
  double shift = -37.3;
  const auto follow_for = [&](Duration time, std::size_t peers) {
    for (const TrueTime end = world.now() + time; world.now() < end; world.run_for(20ms)) {
      world.engine().read_link({world.daemon_time(), peers, {150}, {to_seconds(world.now()) * 2.5 + shift}});
      world.turn();
    }
  };
  follow_for(1s, 0);
  follow_for(4s, 1);
  const Seen bar =
      *std::ranges::find(world.truth(), EventType::bar, [](const Seen& seen) { return seen.event.type; });
  CHECK(std::remainder(to_seconds(bar.due) * 2.5 + shift, 4) == Approx(0).margin(1e-3));
  shift -= 1.6;
  follow_for(4s, 1);
  follow_for(2s, 0);
  std::vector<std::int64_t> beats;
  for (const Seen& seen : world.truth()) {
    if (seen.event.type == EventType::beat) beats.push_back(seen.event.index);
  }
  CHECK(beats.size() == Approx(25).margin(1));
  CHECK(std::ranges::adjacent_find(beats, std::greater_equal{}) == beats.end());
  CHECK(world.truth().back().event.state == State::coasting);
}

TEST_CASE("the metronome takes over a song's tempo on a bar line, and each source can follow any other") {
  World world(1, configured(to("osc") + "signals = 'beat'"), test_song(60s));
  world.run_for(7s);
  take(world);
  world.command({"source", {"metronome"}});
  world.run_for(3s);
  const std::vector<Sent> beats = take(world);
  CHECK(osc_text(beats.back()) == "/tactus/beat 4 1 0 127.000");
  for (std::size_t i = 1; i < beats.size(); ++i)
    CHECK(to_seconds(beats[i].time - beats[i - 1].time) == Approx(60.0 / 127).margin(1e-4));

  for (const std::string_view from : source_names) {
    for (const std::string_view next : source_names) {
      for (const std::string_view name : {from, next}) {
        world.command({"cue", {"waiting"}, At::bar});
        world.command({"source", {std::string(name)}});
        world.run_for(3s);
        CHECK(source_names[static_cast<std::size_t>(world.engine().source())] == name);
        CHECK(is_ticking(world.truth().back().event.state) == (name == "song" || name == "metronome"));
      }
    }
  }
}

TEST_CASE(
    "a song that is loaded over the metronome starts on the line that was asked for, and loops if set to") {
  World world(1, configured("transport.loop = true\n" + to("osc") + "signals = 'bar'"), song());
  world.command({"source", {"metronome"}});
  world.run_for(2500ms);
  world.command({"load", {"next"}, At::bar});
  world.engine().loaded(world.loads.at(0).id, song(2s), world.daemon_time());
  world.run_for(4s);
  const std::vector<Sent> bars = take(world);
  REQUIRE(bars.size() == 4);
  CHECK(osc_text(bars[3]) == "/tactus/bar 0");
  CHECK(to_seconds(bars[3].time - bars[0].time) == Approx(6).margin(1e-3));
}

TEST_CASE("a fault in an output is named with its line") {
  const auto [toml, cause] = GENERATE(table<std::string, std::string>({
      {bare + message("on = 'beats'\naddress = '/a'"),
       "a.toml:5: output.message.on: 'beats' is not one of beat, bar"},
      {bare + message("on = 'beat'"), "a.toml:4: a message needs"},
      {bare + message("on = 'beat'\naddress = 'a'"), "must start with /"},
      {bare + message("on = 'beat'\naddress = '/{tempo}'"), "'tempo' is not one of"},
      {bare + message("on = 'beat'\naddress = '/{bpm:x}'"), "':x' is not a format"},
      {bare + message("on = 'bpm'\naddress = '/a'\nargs = [{value = 'bpm', from = [1, 1]}]"),
       "two ends must differ"},
      {bare + message("on = 'division'\nname = 'half'\naddress = '/a'"),
       "uses the division 'half', and there is none"},
      {to("artnet") + "fps = 28", "24, 25, 29.97 or 30"},
      {to("midi") + "signals = 'beat'", "no such key"},
      {to("link@127.0.0.1"), "takes no address"},
      {to("osc") + "name = 'a'\n" + to("osc") + "name = 'a'", "named 'a' already"},
  }));
  CHECK_THROWS_WITH(configured(toml), mentions(cause));
}
