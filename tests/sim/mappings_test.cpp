// What OSC outputs send, from their configuration on, in virtual time.
#include <regex>

#include "daemon/app/config/presets.hpp"
#include "tests/sim/outputs.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

TEST_CASE("each preset, copied into a configuration, is that preset") {
  for (const Preset& preset : presets()) {
    CAPTURE(preset.name);
    CHECK(configured(std::string(preset.text))
              .outputs.at(0)
              .same_messages(configured(to(std::string(preset.name))).outputs.at(0)));
  }
  CHECK(presets().size() >= 13);
}

TEST_CASE("the presets send what their tools expect") {
  const auto [preset, expected] = GENERATE(table<std::string, Words>({
      {"qlcplus", {"/beat 1.000", "/bar 1.000", "/beat 0.000", "/bar 0.000"}},
      {"resolume", {"/composition/tempocontroller/tempo 0.208", "/composition/tempocontroller/resync 1"}},
      {"resolume-bpm",
       {"/composition/tempocontroller/tempo 120.000", "/composition/tempocontroller/resync 1"}},
      {"grandma3", {"/cmd <Master 3.1 At BPM 120.0>"}},
      {"eos", {"/eos/user/0/newcmd/Effect/1/BPM/120.0/#"}},
      {"magicq", {"/beat 1", "/bar 1"}},
      {"madmapper",
       {"/master/Global_BPM/BPM 120.000", "/master/Global_BPM/Resync 1.000",
        "/master/Global_BPM/Resync 0.000"}},
  }));
  World world(1, configured(to(preset)), metronome());
  world.run_for(500ms);
  CHECK(osc_texts(world) == expected);
}

TEST_CASE("a preset sets the tempo or offers inputs to patch, and fires nothing, in a show or a test") {
  // Each of these states the tempo, so it can be said again at any time.
  const std::regex tempo(
      R"(/composition/tempocontroller/tempo (0\.224|127\.500)|/master/Global_BPM/BPM 127\.500|)"
      R"(/cmd <Master 3\.1 At BPM 127\.5>|/eos/user/0/newcmd/Effect/1/BPM/127\.5/#|/bpm 127\.500)");
  const std::regex phase(R"(/composition/tempocontroller/resync 1|/master/Global_BPM/Resync [01]\.000)");
  // No tool has a meaning of its own for these.
  const std::regex input(
      R"(/(tactus/\w+|cue/flash|(beat|bar|phrase)(_phase)?|position|confidence|loudness|bass|mid|treble)( .*)?)");
  for (const Preset& preset : presets()) {
    CAPTURE(preset.name);
    Setup settings = configured(to(std::string(preset.name)));
    // The other protocols have only a clock and buttons to patch.
    if (settings.outputs.at(0).protocol != Protocol::osc) continue;
    settings.sources.bpm = Bpm{127.5};
    World world(1, settings, metronome());
    world.command({"bpm", {127.5}});
    world.run_for(1s);
    take(world);
    for (const Command& command : {Command{"test", {settings.outputs[0].name}}, Command{"cue", {"flash"}},
                                   Command{"pause"}, Command{"play"}, Command{"stop"}, Command{"play"}}) {
      world.command(command);
      world.run_for(2300ms);
    }
    const Words sent = osc_texts(world);
    CHECK(!sent.empty());
    CHECK(std::ranges::count_if(sent, [&](const std::string& text) {
            const bool harmless = std::regex_match(text, tempo) || std::regex_match(text, phase) ||
                                  std::regex_match(text, input);
            if (!harmless) UNSCOPED_INFO(text);
            return !harmless;
          }) == 0);
  }
}

TEST_CASE("the lines that a preset offers in comments work once their marks are taken off") {
  const auto [preset, expected] = GENERATE(table<std::string, std::string>({
      {"magicq", "/pb/1/go 1"},
      {"magicq", "/pb/2/flash 0"},
      {"eos", "/eos/sub/1/fire 1.000"},
      {"grandma3", "/cmd <Go+ Sequence \"flash\">"},
      {"qlcplus", "/loudness 0.000"},
  }));
  const std::regex mark(R"(\n# (\[\[|\w+ = ))");
  World world(1, configured(std::regex_replace(std::string(preset_named(preset).text), mark, "\n$1")),
              metronome());
  world.command({"cue", {"flash"}});
  world.run_for(500ms);
  CAPTURE(preset);
  CHECK(std::ranges::count(osc_texts(world), expected) > 0);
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
  CHECK(osc_texts(world).at(0) == "/dim 102 <4>");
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
  Setup settings = configured(toml);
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
    world.reconfigure({});
  } else if (ending == "end") {
    world.server().close(world.daemon_time());
  } else if (ending != "silence") {
    world.command(ending == "mute" ? Command{ending, {"osc"}} : Command{ending});
  }
  estimate = {};
  world.turn();
  hear_for(ending == "end" ? 0s : 5s);
  const Words after = osc_texts(world);
  REQUIRE(!after.empty());
  CHECK(after.back() == "/hold 0");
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

TEST_CASE(
    "an argument goes into an address or a command as it was typed, and is a number where one is asked for") {
  World world(
      1, configured(bare + message(R"(on = 'cue'
address = '/eos/cue/{arg1}/fire'
args = ['At {arguments}', '{arg1:.3f}', {value = 'arg1'}, '{arg1}', '{arg3}'])")),
      make_loaded_song({.cues = {{at_seconds(0.1), "go", {"1.10", "+5", 0.0001, "+5;Off"}}}, .length = 10s}));
  world.run_for(1s);
  CHECK(osc_texts(world) ==
        Words{"/eos/cue/1.10/fire <At 1.10 +5 0.0001 _5_Off> <1.100> 1.100 <1.10> 0.000"});
}

namespace {

Chart chart_of_cues(const Words& ids) {
  Chart chart;
  for (const std::string& id : ids) chart.cues.push_back({.time = at_seconds(1), .id = id});
  return chart;
}

Words warnings_so_far(World& world) {
  Words texts;
  for (const Warnings::Entry& entry : world.engine().warnings().entries()) texts.push_back(entry.text);
  return texts;
}

}  // namespace

TEST_CASE("cues that share an address are announced once, before they fire, and keep that address") {
  const Chart chart =
      chart_of_cues({"lights up", "lights-up", "dim +10", "dim -10", "dim -10", "LX 1", "LX 1"});
  World world(1, configured(to("qlcplus")), make_loaded_song(SongFile{chart, 10s}.whole_chart()));
  world.run_for(100ms);
  const Words expected{
      "output 'qlcplus' cannot tell 'lights up' from 'lights-up': both go to '/cue/lights_up'; rename one",
      "output 'qlcplus' cannot tell 'dim +10' from 'dim -10': both go to '/cue/dim__10'; rename one"};
  CHECK(warnings_so_far(world) == expected);
  CHECK_THAT(world.status(), mentions("/cue/dim__10"));
  world.run_for(3s);
  CHECK(std::ranges::count(osc_texts(world), "/cue/LX_1 1.000") == 2);
  CHECK(warnings_so_far(world) == expected);
}

TEST_CASE("any message that folds two cues into one is announced, and no other") {
  const auto [lines, first, second, announced] = GENERATE(table<std::string, Command, Command, bool>({
      {"address = '/cmd'\nargs = ['Go \"{id}\"']", {"cue", {"a/b"}}, {"cue", {"a*b"}}, true},
      {"address = '/cmd'\nargs = ['Go \"{id}\"']", {"cue", {"a+b"}}, {"cue", {"a-b"}}, false},
      {"address = '/go'\nargs = [{value = 'id'}]", {"cue", {"1.1"}}, {"cue", {"1.10"}}, true},
      {"address = '/go'\nargs = [{value = 'id', type = 'int'}]", {"cue", {"a"}}, {"cue", {"b"}}, true},
      {"address = '/go/{id:.0f}'", {"cue", {"1"}}, {"cue", {"1.2"}}, true},
      {"name = 'go'\naddress = '/go/{arg1}'", {"cue", {"go", "a b"}}, {"cue", {"go", "a-b"}}, true},
      {"name = 'go'\naddress = '/go/{arg1}'", {"cue", {"go", "a b"}}, {"cue", {"no", "a-b"}}, false},
      {"address = '/dim/{arg1:.0f}'", {"cue", {"a", 1.1}}, {"cue", {"a", 1.2}}, false},
      {"address = '/go'\nargs = ['{id}', '{id:json}']", {"cue", {"a b"}}, {"cue", {"a-b"}}, false},
      {"address = '/next'", {"cue", {"a"}}, {"cue", {"b"}}, false},
  }));
  CAPTURE(lines);
  World world(1, configured(bare + message("on = 'cue'\n" + lines)), metronome());
  world.command(first);
  world.command(second);
  world.run_for(100ms);
  CHECK(warnings_so_far(world).size() == (announced ? 1U : 0U));
}

TEST_CASE("shared addresses are found after a load, a save and a reload, and across songs") {
  Setup settings = configured(to("qlcplus"));
  settings.access.key = "secret";
  World world(1, settings, metronome());
  Game& game = world.join({}, 0, {.key = "secret"});
  world.disk.save("one", {.chart = chart_of_cues({"a+", "a-"}), .length = 100s});
  const Ticket ticket = world.send(game, {"load", {"one"}});
  world.run_for(2s);
  CHECK_THAT(game.session.reply(ticket).value().text, mentions("'a+' from 'a-'"));

  world.disk.save("one", {.chart = chart_of_cues({"more", "a-"}), .length = 100s});
  world.run_for(3s);
  CHECK(warnings_so_far(world).size() == 1);

  Words many{"a*", "z+"};
  for (int i = 0; i < 3000; ++i) many.push_back(std::to_string(i));
  many.emplace_back("z-");
  world.disk.save("two", {.chart = chart_of_cues(many), .length = 100s});
  world.command({"load", {"two"}});
  world.run_for(1s);
  REQUIRE(warnings_so_far(world).size() == 3);
  CHECK_THAT(warnings_so_far(world)[1], mentions("'a-' of an earlier song from 'a*'"));
  CHECK_THAT(warnings_so_far(world)[2], mentions("'z+' from 'z-'"));

  world.reconfigure(configured(to("touchdesigner")));
  world.run_for(1s);
  CHECK_THAT(warnings_so_far(world).back(), mentions("'touchdesigner' cannot tell 'z+'"));
}
