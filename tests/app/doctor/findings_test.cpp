#include "daemon/app/doctor/findings.hpp"

#include <algorithm>
#include <functional>

#include "daemon/platform/advice.hpp"
#include "tests/support/catch.hpp"

using namespace std::chrono_literals;
using namespace tactus::doctor;

namespace {

using enum Verdict;
using enum DeviceFacts::Outcome;
using Reach = OutputFacts::Reach;

Facts healthy() {
  return {
      .config = "show.toml",
      .show =
          ShowFacts{
              .devices = {{.name = "USB", .others = {"HDMI"}, .rate = 48'000, .latency = 60ms, .peak = 0.5F}},
              .network = {.address = "127.0.0.1:7440", .tcp = PortState::free},
              .outputs = {{"lamps", "127.0.0.1:7700", Reach::listened_to}},
              .folders = {{"songs"}},
              .song = SongFacts{"song.sm"}},
      .machine = {true, 1ms}};
}

/// The facts that a row may spoil.
struct Parts {
  Facts& facts;
  ShowFacts& show = *facts.show;
  DeviceFacts& device = show.devices.front();
  NetworkFacts& network = show.network;
  OutputFacts& output = show.outputs.front();
};

struct FindingCase {
  Verdict worst;
  std::string says;  ///< In the text or advice of the one finding that is not ok.
  std::function<void(const Parts&)> spoil;
};

using P = const Parts&;

// clang-format off
const std::vector<FindingCase> faults{
  {problem, "were not checked", [](P p) { p.facts.fault = "show.toml:3: unknown key"; p.facts.show.reset(); }},
  {warning, tactus::platform::advice.no_priority, [](P p) { p.facts.machine.realtime_priority = false; }},
  {warning, "5.1 ms", [](P p) { p.facts.machine.timer_lateness = 5100us; }},

  {warning, "silent clock", [](P p) { p.device.outcome = no_default; }},
  {problem, "Plug one in", [](P p) { p.device = {no_default, true}; }},
  {problem, "'HDMI'", [](P p) { p.device.outcome = no_match; p.device.named = true; }},
  {problem, "--listen", [](P p) { p.device = {.outcome = no_match, .named = true, .goes_other_way = true}; }},
  {warning, "busy, so", [](P p) { p.device = {.outcome = refused, .fault = "busy"}; }},
  {problem, "busy", [](P p) { p.device = {.outcome = refused, .named = true, .fault = "busy"}; }},
  {warning, "may hold it", [](P p) { p.device = {.outcome = refused, .named = true}; p.network.daemon = RunningDaemon{}; }},
  {warning, "may hold it", [](P p) { p.device = {no_default, true}; p.network.daemon = RunningDaemon{}; }},
  {problem, "does not run", [](P p) { p.device.outcome = stalled; p.device.named = true; }},
  {warning, "does not keep time", [](P p) { p.device.outcome = raced; }},
  {warning, "nothing to follow", [](P p) { p.device = {silent_clock, true}; }},
  {warning, "251 ms", [](P p) { p.device.latency = 251ms; }},
  {warning, "onsets", [](P p) { p.device.input = true; p.device.latency = 61ms; }},
  {warning, "audio.buffer_ms", [](P p) { p.device.xruns = 1; }},
  {warning, "silent", [](P p) { p.device.input = true; p.device.peak = 0; }},
  {warning, "clips", [](P p) { p.device.input = true; p.device.peak = 1; }},

  {problem, "` names it", [](P p) { p.network.udp = PortState::taken; }},
  {problem, "--no-web", [](P p) { p.network.tcp = PortState::taken; }},
  {warning, "already running", [](P p) { p.network.tcp = p.network.udp = PortState::taken; p.network.daemon = RunningDaemon{}; }},
  {warning, "xruns: 3", [](P p) { p.network.daemon = RunningDaemon{3}; }},
  {problem, "` lists, or 0.0.0.0", [](P p) { p.network.tcp = p.network.udp = PortState::foreign_address; }},
  {problem, "1023", [](P p) { p.network.tcp = p.network.udp = PortState::forbidden; }},
  {warning, "network.bind", [](P p) { p.network.key = true; }},
  {warning, "network.bind", [](P p) { p.network.control_from = true; }},

  {warning, "lamps: nothing listens on 127.0.0.1:7700", [](P p) { p.output.reach = Reach::nobody; }},
  {warning, "no route", [](P p) { p.output.reach = Reach::no_route; }},
  {warning, "own port", [](P p) { p.output.reach = Reach::own_port; }},
  {warning, tactus::platform::advice.own_midi_port, [](P p) { p.output = {"midi", "", Reach::no_midi}; }},
  {warning, "'Drum'", [](P p) { p.output = {"midi", "Drum", Reach::no_midi}; }},
  {warning, "show.trims.toml", [](P p) { p.show.unwritable_trims = "show.trims.toml"; }},
  {problem, "songs cannot be read", [](P p) { p.show.folders.front().readable = false; }},
  {warning, "songs is empty", [](P p) { p.show.folders.front().empty = true; }},
  {problem, "damaged", [](P p) { p.show.song->fault = "song.sm is damaged"; }},
  {warning, "kick.wav", [](P p) { p.show.song->warnings = {"kick.wav is missing"}; }},
};

const std::vector<FindingCase> harmless{
  {ok, "'USB' runs at 48000 Hz", [](P) {}},
  {ok, "250 ms", [](P p) { p.device.latency = 250ms; p.device.peak = 0; }},
  {ok, "60 ms from the input", [](P p) { p.device.input = true; }},
  {ok, "as asked", [](P p) { p.device = {silent_clock}; }},
  {ok, "--key-file", [](P p) { p.network.loopback = false; }},
  {ok, "commands with the key\n", [](P p) { p.network.loopback = false; p.network.key = true; }},
  {ok, "ctl test", [](P p) { p.output.reach = Reach::routed; }},
  {ok, "not tried", [](P p) { p.output.reach = Reach::untried; }},
  {ok, "'pedal': not tried", [](P p) { p.show.midi_inputs = {{"pedal"}}; }},
};
// clang-format on

std::vector<Finding> findings_for(const FindingCase& row) {
  Facts facts = healthy();
  row.spoil({facts});
  return diagnose(facts);
}

}  // namespace

TEST_CASE("each fault gives one finding, as grave as it is for a show, that says what to do") {
  for (const FindingCase& row : faults) {
    std::vector<Finding> findings = findings_for(row);
    INFO(row.says << " in\n" << report(findings));
    std::erase_if(findings, [](const Finding& finding) { return finding.verdict == ok; });
    REQUIRE(findings.size() == 1);
    CHECK(findings.front().verdict == row.worst);
    CHECK_FALSE(findings.front().advice.empty());
    CHECK_THAT(report(findings), mentions(row.says));
  }
}

TEST_CASE("what does no harm is only told") {
  for (const FindingCase& row : harmless) {
    const std::vector<Finding> findings = findings_for(row);
    CHECK_THAT(report(findings), mentions(row.says));
    CHECK(std::ranges::max(findings, {}, &Finding::verdict).verdict == row.worst);
  }
}

TEST_CASE("a user's text cannot add a line to the report or steer the terminal") {
  const std::string text = report(std::vector<Finding>{{warning, "output", "a\nb\x1b[2J", "c\nd"}});
  CHECK(std::ranges::count(text, '\n') == 2);
  CHECK(text.find('\x1b') == std::string::npos);
}
