// A DJ's mix into the real program, and its songs' cues out of it.
#include <sstream>

#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/sound_server.hpp"
#include "tests/support/takes.hpp"
#include "tests/support/tunes.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

constexpr double deck_speed = 1.05;
constexpr double deck_bar = 2 / deck_speed;

/// Four bars of `a` from its third, and then four of `b` with key lock.
std::vector<float> stock_and_mix(const Scratch& folder) {
  for (const auto& [name, first] : {std::pair<std::string, int>{"a", 0}, {"b", 100}}) {
    folder.write_audio("songs/" + name + ".flac", tune_of(bars_from(first, 8), 44'100), 44'100);
    folder.write("songs/" + name + ".csv", sheet_for(name, 8));
  }
  std::vector<float> mix = tune_of(bars_from(2, 4), server_rate, deck_speed, deck_speed);
  std::ranges::copy(tune_of(bars_from(100, 4), server_rate, 1, deck_speed), std::back_inserter(mix));
  return mix;
}

}  // namespace

TEST_CASE("a mix played into a JACK input gives its songs' cues on the music", "[linux]") {
  const Scratch folder;
  const std::vector<float> mix = stock_and_mix(folder);
  const JackServer jack;
  const auto worst_error = [&] {
    OscPeer tool;
    Words environment = jack.environment();
    environment.push_back("XDG_CACHE_HOME=" + folder.path());
    Daemon daemon({"listen", "--device", "system", "--library", folder.path("songs"), "--to", tool.target()},
                  environment);
    daemon.await_error("library: 2 ready");
    JackProbe probe(jack, 20s, mix);
    probe.connect();
    std::map<std::string, std::vector<LocalTime>> cues;
    while (const auto heard = probe.frames() < mix.size() ? tool.receive() : std::nullopt) {
      if (heard->address == "/tactus/cue") cues[heard->text(0)].push_back(heard->time);
    }
    probe.stop();
    daemon.stop();
    double worst = 0;
    for (const auto& [id, bar] : {std::pair{"a4", 2}, {"a5", 3}, {"b2", 6}, {"b3", 7}}) {
      const LocalTime sounds = probe.time_of((bar + 0.125) * deck_bar * server_rate);
      worst = std::max(worst, cues[id].size() == 1 ? std::abs(to_seconds(cues[id].front() - sounds)) : 1);
    }
    return worst;
  };
  CHECK(best_take(worst_error, [](double error) { return error < 0.02; }) < 0.02);
}

TEST_CASE("analyze prints the matches, and a daemon says what it recognises", "[threads]") {
  const Scratch folder;
  const std::string mix = folder.write_audio("mix.wav", stock_and_mix(folder), server_rate);
  const Words environment{"XDG_CACHE_HOME=" + folder.path()};
  const Outcome printed =
      run(tactus_command({"analyze", mix, "--live", "--library", folder.path("songs"), "--matches"}),
          environment);
  REQUIRE(printed.status == 0);
  std::map<long, std::pair<std::string, double>> matches;
  std::istringstream lines(printed.output);
  for (std::string time, file, position;
       std::getline(lines, time, '\t') && std::getline(lines, file, '\t') && std::getline(lines, position);)
    matches[std::lround(10 * std::stod(time))] = {file, std::stod(position)};
  CHECK(matches.size() >= 75);
  CHECK(matches.at(2).first == "-");
  CHECK_THAT(matches.at(50).first, Catch::Matchers::EndsWith("a.flac"));
  CHECK(matches.at(50).second == Approx(4 + 5 * deck_speed).margin(0.004));
  CHECK_THAT(matches.at(140).first, Catch::Matchers::EndsWith("b.flac"));
  CHECK_THAT(run(tactus_command({"listen", "--library", mix})).errors, mentions("is not a folder"));

  Daemon daemon({"listen", "--input", mix, "--library", folder.path("songs")}, environment);
  daemon.await_line("cue set/track");
  const nlohmann::json status = status_of(daemon);
  CHECK(status["library"]["songs"] == 2);
  CHECK(status.contains("recognised"));
  CHECK(daemon.ctl({"reject"}).status == 0);
  CHECK(!status_of(daemon).contains("recognised"));
  daemon.stop();
}
