// When an output sends, whatever its protocol.
#include "tests/sim/outputs.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

TEST_CASE("beat 0 reaches every output at each of 100 restarts, each as early as its latency") {
  const proto::Host tools = proto::Host::v4(198, 51, 100, 7);
  const proto::Endpoint slow{tools, 1};
  const proto::Endpoint early{tools, 2};
  World world(1,
              {.outputs = {{slow, Signals("beat"), 300ms, {}, false, "slow"},
                           {early, Signals("beat"), -40ms, {}, false, "early"}}},
              metronome());
  for (int restart = 0; restart < 100; ++restart) {
    world.run_for(450ms);
    world.command({"reset"});
  }
  world.run_for(450ms);
  std::map<proto::Endpoint, std::vector<TrueTime>> starts;
  for (const Sent& sent : world.sent()) {
    if (sent.to.host == tools && *proto::decode(sent.bytes)->get<std::int32_t>(0) == 0)
      starts[sent.to].push_back(sent.time);
  }
  REQUIRE(starts[slow].size() == 101);
  REQUIRE(starts[early].size() == 101);
  for (int i = 0; i < 101; ++i)
    CHECK(to_milliseconds(starts[early][i] - starts[slow][i]) == Approx(340).margin(0.1));
}

TEST_CASE("after a stall the lights get no burst of stale beats, but every cue") {
  const proto::Endpoint lamp{proto::Host::v4(192, 0, 2, 200), 9000};
  World world(1, {.outputs = {{.to = lamp, .name = "lamp"}}}, test_song(240s));
  world.run_for(2s);
  world.stall(5s);
  world.run_for(8s);
  std::vector<TrueTime> beats;
  int cues = 0;
  for (const Sent& sent : world.sent()) {
    const proto::OscMessage message = proto::decode(sent.bytes).value();
    if (message.address == "/tactus/beat") beats.push_back(sent.time);
    if (message.address == "/tactus/cue") CHECK(*message.get<std::int32_t>(1) == cues++);
  }
  REQUIRE(beats.size() >= 9);
  for (std::size_t i = 1; i < beats.size(); ++i) CHECK(beats[i] - beats[i - 1] > 350ms);
  CHECK(cues > 38);
}

TEST_CASE("a trim moves one output and loses no beat, and a reload keeps it and leaves the output alone") {
  const std::string toml =
      to("osc") + "signals = 'beat'\nlatency_ms = 10\n" + to("osc") + "signals = 'beat'\n";
  World world(1, configured(toml), metronome());
  world.run_for(1s);
  world.command({"trim", {"osc", 25.0}});
  world.command({"latency", {"osc-2", -20.0}});
  world.run_for(1s);
  world.reconfigure(configured("divisions.third = '1/3'\n" + toml + to("osc") + "signals = 'division'"));
  world.run_for(1s);
  std::map<std::string, std::vector<TrueTime>> times;
  for (const Sent& sent : take(world)) times[sent.output].push_back(sent.time);
  REQUIRE(times["osc"].size() == 6);
  REQUIRE(times["osc-2"].size() == 6);
  CHECK(to_milliseconds(times["osc-2"][0] - times["osc"][0]) == Approx(10).margin(0.1));
  CHECK(to_milliseconds(times["osc-2"][5] - times["osc"][5]) == Approx(55).margin(0.1));
  CHECK(times["osc-3"].size() == 6);
}

TEST_CASE("a reload takes a mute that was changed in the file, and keeps the operator's otherwise") {
  const std::string toml = to("osc") + "signals = 'beat'\n";
  World world(1, configured(toml), metronome());
  const auto beats_after = [&](const std::string& file) {
    world.reconfigure(configured(file));
    take(world);
    world.run_for(1s);
    return take(world).size();
  };
  world.run_for(200ms);
  CHECK(beats_after(toml + "muted = true") == 0);
  world.command({"unmute", {"osc"}});
  CHECK(beats_after(toml + "muted = true") == 2);
  world.command({"mute", {"osc"}});
  CHECK(beats_after(toml + "muted = true") == 0);
  CHECK(beats_after(toml) == 2);
}

TEST_CASE("a trim does not follow an output's name to another tool") {
  World world(1, configured(to("osc")), metronome());
  world.command({"trim", {"osc", 25}});
  world.reconfigure(configured(to("osc@127.0.0.1:9001")));
  CHECK(world.engine().outputs().settings().at(0).total_latency() == 0ms);
}

TEST_CASE("the tempo is sent again every 2 s, for a tool that starts late") {
  World world(1, configured(bare + message("on = 'bpm'\naddress = '/bpm'")), metronome());
  world.command({"bpm", {7}});
  world.run_for(1s);
  take(world);
  world.run_for(8s);
  const std::vector<Sent> sent = take(world);
  REQUIRE(sent.size() == 4);
  CHECK(osc_text(sent[3]) == "/bpm 7.000");
  CHECK(to_seconds(sent[3].time - sent[2].time) == Approx(2).margin(1e-3));
}

TEST_CASE("divisions that no machine could keep up with are shed, and beats and cues stay on time") {
  Setup setup = configured(to("osc") + to("osc") + "signals = 'beat cue'");
  for (int i = 0; i < 256; ++i) setup.divisions.push_back({std::to_string(i), {1, 192}});
  World world(1, setup, metronome());
  world.command({"bpm", {1000}});
  // Each turn takes a slow machine this long, whatever there is to do.
  std::size_t most = 0;
  world.on_turn = [&](std::span<const Sent> sent) { most = std::max(most, sent.size()); };
  for (int turn = 0; turn < 100; ++turn) {
    world.stall(10ms);
    world.run_for(10ms);
    if (turn == 50) world.command({"cue", {"a"}});
  }
  std::map<std::string, Words> heard;
  for (const Sent& sent : take(world)) {
    if (const std::string text = osc_text(sent); !text.starts_with("/tactus/division") &&
                                                 !text.starts_with("/tactus/bar") &&
                                                 !text.starts_with("/tactus/state"))
      heard[sent.output].push_back(text);
  }
  REQUIRE(heard["osc-2"].size() >= 6);
  heard["osc-2"].resize(std::min(heard["osc-2"].size(), heard["osc"].size() + 1) - 1);
  heard["osc"].resize(heard["osc-2"].size());
  CHECK(heard["osc"].size() >= 5);
  CHECK(heard["osc"] == heard["osc-2"]);
  CHECK(most <= 520);
  CHECK(world.engine().drops()[Drop::late_tick] > 10'000);
}
