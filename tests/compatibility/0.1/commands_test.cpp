// The command line of 0.1, and the JSON that scripts read from it, through the real program.
#include "daemon/media/demo/demo.hpp"
#include "lib/text/text.hpp"
#include "tests/compatibility/pins.hpp"
#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::test;
using Json = nlohmann::json;

namespace {

/// Fields may be added, and none taken away. A pinned "*" stands for any value.
void check_holds(const Json& now, const Json& then) {
  const Json fields = then.flatten();
  for (const auto& [name, value] : fields.items()) {
    CAPTURE(name);
    const Json::json_pointer field(name);
    REQUIRE(now.contains(field));
    if (value.is_number_float()) {
      CHECK(now[field].get<double>() == Approx(value.get<double>()).margin(1e-9));
    } else if (value != "*") {
      CHECK(now[field] == then[field]);
    }
  }
}

class Show {
 public:
  Show() {
    std::filesystem::copy(pins::path("0.1"), folder.path());
    folder.write("empty.toml", "");
    const auto demo = demo_audio()();
    std::vector<float> stereo(2 * 10 * demo->format().rate);
    demo->read(0, stereo);
    folder.write_audio("song.wav", stereo, demo->format().rate, 2);
  }

  void run_lines(const std::string& file, const std::string& before) const {
    for (const std::string& line : pins::lines(file)) {
      const bool fails = line.starts_with('!');
      const std::size_t arrow = line.find("=>");
      const Outcome outcome = tactus(before + line.substr(0, arrow).substr(fails ? 1 : 0));
      CAPTURE(line, outcome.errors);
      CHECK(outcome.status == (fails ? 1 : 0));
      CHECK_THAT(fails ? outcome.errors : outcome.output,
                 mentions(std::string(trimmed(line.substr(arrow + 2)))));
    }
  }

  Outcome tactus(const std::string& line) const {
    Words words;
    std::istringstream in(line);
    for (std::string word; in >> word;) {
      if (const std::size_t here = word.find("./"); here != std::string::npos)
        word.replace(here, 2, folder.path());
      words.push_back(word == "SERVER" ? daemon.server() : word);
    }
    return run(tactus_command(words), environment);
  }

  const Scratch folder;
  const Words environment{"XDG_CONFIG_HOME=" + folder.path(), "XDG_CACHE_HOME=" + folder.path()};
  Daemon daemon{{"metronome", "--device", "null", "--to", "osc@127.0.0.1:9"}, environment};
};

}  // namespace

TEST_CASE_METHOD(Show, "0.1: every command and flag") { run_lines("0.1/flags.txt", ""); }

TEST_CASE_METHOD(Show, "0.1: every verb") { run_lines("0.1/verbs.txt", "ctl --server SERVER "); }

TEST_CASE_METHOD(Show, "0.1: a replay gets its score") {
  check_holds(Json::parse(tactus("judge ./chart.json ./replay.csv --rules ./rules.json --json").output),
              Json::parse(pins::text("0.1/score.json")));
}

TEST_CASE_METHOD(Show, "0.1: the replies and events that scripts read") {
  const Json then = Json::parse(pins::text("0.1/replies.json"));
  for (const std::string verb : {"status", "songs", "clients"}) {
    check_holds(Json::parse(daemon.ctl({verb}).output), then[verb]);
  }

  Daemon song({"play", folder.path("chart.json"), "--device", "null", "--paused", "--division", "third=4/3"},
              environment);
  Process watch(tactus_command({"watch", "--server", song.server(), "--json", "--verbose"}));
  watch.await_line("paused");
  REQUIRE(song.ctl({"seek", "-0.5"}).status == 0);
  REQUIRE(song.ctl({"play"}).status == 0);
  for (const Json& event : then["events"]) {
    check_holds(Json::parse(watch.await_line("\"type\":" + event["type"].dump())), event);
  }

  REQUIRE(daemon.ctl({"source", "listen"}).status == 0);
  check_holds(status_of(daemon), then["status while listening"]);
}
