// What the commands print, and what they do when they cannot.
#include <csignal>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"

using namespace tactus::test;
using Json = nlohmann::json;

namespace {

/// The control sequence introducer and the right-to-left override, as JSON has them.
const std::string escaped = R"(a\u009b2J\u202eb)";
const std::string shown = "a?2J?b";

std::string write_chart(const Scratch& folder) {
  return folder.write(
      "chart.json",
      R"({"format": "tactus-chart", "version": 1, "tempo": {"bpms": [{"quarter": 0, "bpm": 120}]}, "title": ")" +
          escaped + R"(", "cues": [{"time": 0.2, "id": ")" + escaped + R"(", "arguments": [")" + escaped +
          R"("]}], "lanes": 1, "notes": [{"time": 1, "lane": 0}]})");
}

bool is_ascii(const std::string& text) {
  return std::ranges::all_of(text,
                             [](unsigned char byte) { return byte == '\n' || (byte >= ' ' && byte <= '~'); });
}

Words redirected(const std::string& redirection, const Words& arguments) {
  Words command{"sh", "-c", "exec \"$@\" " + redirection, "sh"};
  std::ranges::copy(tactus_command(arguments), std::back_inserter(command));
  return command;
}

}  // namespace

TEST_CASE("no command passes on the controls in a file's text or name, and JSON keeps their value",
          "[linux]") {
  const Scratch folder;
  const std::string chart = write_chart(folder);
  const auto text = Json::parse('"' + escaped + '"').get<std::string>();
  Json rules = Json::parse(run(tactus_command({"judge", "--show-rules"})).output);
  rules["name"] = rules["grades"][0]["name"] = text;
  const std::string rules_file = folder.write("rules.json", rules.dump());
  const std::string replay = folder.write("replay.csv", "time,lane,action\n1,0,press\n");
  const std::string odd_name = folder.path(text + "\x9b.wav");
  const Daemon daemon({"play", chart, "--device", "null", "--loop"});

  const std::vector<std::pair<Words, std::string>> cases{
      {{"chart", chart}, shown},
      {{"chart", chart, "--json"}, escaped},
      {{"judge", chart, replay, "--rules", rules_file}, shown},
      {{"judge", chart, replay, "--rules", rules_file, "--json"}, escaped},
      {{"judge", "--rules", rules_file, "--show-rules"}, escaped},
      {{"play", chart, "--device", "null", "--port", "0"}, "cue " + shown + " " + shown},
      {{"watch", "--server", daemon.server()}, "cue " + shown + " " + shown},
      {{"watch", "--server", daemon.server(), "--json"}, R"("id":")" + escaped},
      {{"analyze", odd_name}, shown + "?.wav: No such file"},
      {{"doctor", "--config", odd_name}, shown + "?.wav: No such file"},
      {{text}, shown},
  };
  for (const auto& [arguments, expected] : cases) {
    CAPTURE(arguments.front(), expected);
    Process process(redirected("2>&1", arguments));
    std::string printed;
    while (printed.find(expected) == std::string::npos) printed += process.read_line().value() + "\n";
    CHECK(is_ascii(printed));
  }
  CHECK(Json::parse(run(tactus_command({"chart", chart, "--json"})).output)["title"] == text);
}

TEST_CASE("each command that cannot write its output says so and exits with 1", "[linux]") {
  const Scratch folder;
  const std::string chart = write_chart(folder);
  const std::string audio = folder.write_audio("a.wav", std::vector<float>(4800), 48'000);
  const Daemon daemon({"metronome", "--device", "null"});
  const auto [redirection, cause] = GENERATE(table<std::string, std::string>(
      {{">/dev/full", "No space left on device"}, {">&-", "Bad file descriptor"}}));
  for (const Words& arguments :
       std::vector<Words>{{"--help"},
                          {"--version"},
                          {"ctl", "--help"},
                          {"ctl", "--server", daemon.server(), "status"},
                          {"watch", "--server", daemon.server()},
                          {"devices"},
                          {"outputs"},
                          {"outputs", "eos"},
                          {"chart", chart},
                          {"chart", chart, "--json"},
                          {"judge", "--show-rules"},
                          {"analyze", audio},
                          {"doctor", "--device", "null", "--port", "0"},
                          {"serve", "--device", "null", "--port", "0", "--duration", "1"}}) {
    CAPTURE(arguments, redirection);
    const Outcome outcome = run(redirected(redirection, arguments));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, mentions("tactus: cannot write to standard output: " + cause));
    CHECK(std::ranges::count(outcome.errors, '\n') == 1);
  }
}

TEST_CASE("a daemon that cannot write its output keeps the show going", "[linux]") {
  OscPeer tool;
  Process daemon(redirected(">/dev/full", {"metronome", "--bpm", "600", "--device", "null", "--port", "0",
                                           "--verbose", "--exit-with-parent", "--to", tool.target()}));
  daemon.await_error("cannot write to standard output");
  while (tool.receive(tactus::Duration{})) {
  }
  for (int beat = 0; beat < 4; ++beat) tool.await("/tactus/beat");
  daemon.signal(SIGTERM);
  CHECK(daemon.wait() == 1);
  CHECK(std::ranges::count(daemon.errors(), '\n') == 1);
}

TEST_CASE("a reader that has had enough is no failure") {
  const Daemon daemon({"metronome", "--bpm", "600", "--device", "null"});
  Words command{"bash", "-o", "pipefail", "-c", "\"$@\" | head -n 1", "bash"};
  std::ranges::copy(tactus_command({"watch", "--json", "--server", daemon.server()}),
                    std::back_inserter(command));
  const Outcome outcome = run(command);
  CHECK(outcome.status == 0);
  CHECK(outcome.errors.empty());
}
