// Each verb as an operator sends it: on a line, from a button, and by a pattern.
#include "tests/sim/show.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

const proto::Endpoint desk{proto::Host::v4(127, 0, 0, 1), 4000};

/// Gives the daemon's answers, as in "/tactus/done <play> <>".
Words send(World& world, const proto::OscMessage& message) {
  world.sent().clear();
  world.inject(proto::encode(message), desk);
  world.run_for(10ms);
  Words answers;
  for (const Sent& sent : world.sent()) {
    if (sent.to == desk) answers.push_back(osc_text(sent));
  }
  return answers;
}

}  // namespace

TEST_CASE("click, mute and unmute take effect on their line, whatever an output's latency") {
  const std::string latency = GENERATE("-200", "0", "300");
  World world(1, configured(to("osc") + "signals = 'beat'\nlatency_ms = " + latency), metronome());
  world.run_for(700ms);
  world.command({"mute", {"osc"}, At::bar});
  world.command({"click", {}, At::bar});
  world.run_for(2s);
  world.command({"unmute", {"osc"}, At::bar});
  world.command({"click", {"off"}, At::bar});
  world.run_for(2300ms);
  std::vector<int> beats;
  for (const Sent& sent : take(world)) beats.push_back(*proto::decode(sent.bytes)->get<std::int32_t>(0));
  beats.resize(6);
  CHECK(beats == std::vector{0, 1, 2, 3, 8, 9});
  REQUIRE(world.clicks.size() == 4);
  const auto bar = std::ranges::find_if(world.truth(), [](const Seen& seen) { return seen.event.bar == 1; });
  CHECK(to_seconds(world.clicks[0] - bar->due) == Approx(0).margin(1e-3));
}

TEST_CASE("each verb waits for a line or refuses to") {
  const std::map<std::string, std::vector<proto::OscArgument>> arguments{
      {"seek", {1}},          {"speed", {1.5F}},       {"volume", {0.5F}},   {"load", {"next"}},
      {"source", {"listen"}}, {"cue", {"a"}},          {"bpm", {100}},       {"meter", {"3/4"}},
      {"nudge", {10}},        {"range", {"90-120"}},   {"test", {"osc"}},    {"mute", {"osc"}},
      {"unmute", {"osc"}},    {"latency", {"osc", 5}}, {"trim", {"osc", 5}}, {"fade", {0.5F, "1"}},
      {"sound", {"next"}},    {"pad", {"Flash"}}};
  for (const Verb& verb : verbs()) {
    const std::string name(verb.name);
    CAPTURE(name);
    World world(1, configured(to("osc")), name == "loop" ? song() : metronome());
    world.disk.save("next", {.length = 60s});
    world.server().set_pads({{"Flash", {"cue", {"flash"}}}});
    if (name == "go" || name == "fade") {
      open_set(world, {listed("next"), listed("next")});
      world.command({"go"});
      world.run_for(500ms);
    }
    world.run_for(500ms);
    const std::uint32_t epoch = world.engine().schedule().newest().epoch;
    const Words answers =
        send(world, {"/tactus/ctl/" + name + "/bar",
                     arguments.contains(name) ? arguments.at(name) : std::vector<proto::OscArgument>{}});
    REQUIRE(answers.size() == 1);
    CHECK_THAT(answers[0], mentions(verb.is(Verb::waits) ? "/tactus/done" : name + " cannot wait for a bar"));
    CHECK(world.engine().waiting().entries().size() == (verb.is(Verb::waits) ? 1 : 0));
    CHECK(world.engine().schedule().newest().epoch == epoch);
    world.run_for(2s);
    CHECK(world.engine().waiting().entries().empty());
    CHECK(world.engine().warnings().entries().size() == (verb.is(Verb::waits) ? 0 : 1));
  }
}

TEST_CASE("while listening a correction refuses to wait, and a pause waits") {
  World world(1, {.sources = {SourceKind::listen}}, {});
  world.command({"bpm", {120}});
  world.run_for(2200ms);
  CHECK_THAT(send(world, {"/tactus/ctl/double/bar"}).at(0),
             mentions("cannot wait for a bar while listening"));
  world.command({"pause", {}, At::bar});
  world.run_for(3s);
  const auto& events = world.truth();
  REQUIRE(events.back().event.state == State::paused);
  CHECK(events[events.size() - 2].event.beat_in_bar == 3);
}

TEST_CASE("what waits for a line can be cancelled, and is done at once if the music ends first") {
  World world(1, {}, song(3s));
  world.run_for(200ms);
  world.command({"seek", {0}, At::bar});
  world.command({"cue", {"a"}, At::bar});
  CHECK_THAT(send(world, {"/tactus/ctl/cancel", {"mute"}}).at(0), mentions("no mute to cancel"));
  world.command({"cancel", {"seek"}});
  CHECK_THAT(world.status(), mentions(R"("waiting":[{"command":"cue a","at":"bar","number":2}])"));
  world.run_for(2880ms);
  world.command({"cue", {"b"}, At::bar});
  world.run_for(1s);
  CHECK(world.engine().schedule().cues().size() == 2);
  CHECK(world.engine().schedule().newest().state == State::stopped);
}

TEST_CASE("a button works on every verb that needs no argument") {
  const proto::OscArgument pressed = GENERATE(values<proto::OscArgument>({1, 1.0F, 127, 0.8F}));
  for (const Verb& verb : verbs()) {
    if (verb.needed_arguments() > 0) continue;
    const std::string address = "/tactus/ctl/" + std::string(verb.name);
    CAPTURE(address);
    World bare_world(1, {}, metronome());
    World world(1, {}, metronome());
    CHECK(send(world, {address, {pressed}}) == send(bare_world, {address}));
    const bool toggles = !verb.parameters.empty() && verb.parameters[0].type == Parameter::Type::toggle;
    CHECK(send(world, {address, {0}}).size() == (toggles ? 1 : 0));
  }
}

TEST_CASE("a button on downbeat keeps the metre, and a number of beats still sets it") {
  World world(1, {}, metronome({3, 4}));
  world.run_for(1100ms);
  for (const int value : {1, 0, 127, 0}) send(world, {"/tactus/ctl/downbeat", {value}});
  world.run_for(1s);
  CHECK_THAT(world.status(), mentions(R"("meter":"3/4")"));
  send(world, {"/tactus/ctl/downbeat", {5.0F}});
  world.run_for(1s);
  CHECK_THAT(world.status(), mentions(R"("meter":"5/4")"));
}

TEST_CASE("a button's value switches, and is a cue's own argument") {
  World world(1, configured(to("osc")), metronome());
  send(world, {"/tactus/ctl/mute", {"osc", 127}});
  CHECK(world.engine().outputs().settings()[0].muted);
  send(world, {"/tactus/ctl/mute", {"osc", 0.0F}});
  CHECK(!world.engine().outputs().settings()[0].muted);
  send(world, {"/tactus/ctl/cue", {"dim", 0}});
  CHECK(world.engine().schedule().cues().at(0).arguments == std::vector<Argument>{0});
}

TEST_CASE("an address pattern sends each verb that it matches") {
  World world(1, {}, metronome());
  CHECK(send(world, {"/tactus/ctl/{pause,click}"}) ==
        Words{"/tactus/done <pause> <>", "/tactus/done <click> <>"});
  CHECK(send(world, {"/*/ctl/pl?y"}) == Words{"/tactus/done <play> <>"});
  CHECK(send(world, {"/tactus/ctl/st[n-p]p/b*r"}) == Words{"/tactus/done <stop> <>"});
  CHECK(world.engine().waiting().entries().size() == 1);
  CHECK(send(world, {"/tactus/ctl/x*"}).empty());
  CHECK(world.engine().drops()[Drop::unknown_message] == 1);
}

TEST_CASE("a page without the key is shown no warnings, which can name files") {
  World world(1, {}, metronome());
  world.engine().warn("/home/someone/song.ogg is damaged", world.daemon_time());
  CHECK_THAT(world.server().status(world.daemon_time(), true), mentions("someone"));
  CHECK_THAT(world.server().status(world.daemon_time(), false), mentions(R"("warnings":[])"));
}

TEST_CASE("a plain status fits its datagram, with the latest warnings") {
  World world(1, {}, metronome());
  for (int i = 0; i < 20; ++i) send(world, {"/tactus/ctl/nonsense" + std::to_string(i)});
  CHECK_THAT(send(world, {"/tactus/ctl/status"}).at(0), mentions("/tactus/done") && mentions("nonsense19"));
}
