// `tactus analyze --notes`, and what other commands make of its chart.
#include <tactus/import.hpp>

#include <fstream>

#include "lib/files/files.hpp"
#include "tests/analysis/notes/band.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;

namespace {

struct NoteStudio {
  /// Whether the command succeeded.
  bool run(const std::string& arguments) const {
    const std::string line =
        "cd '" + folder.string() + "' && '" TACTUS_PROGRAM "' " + arguments + " >said 2>&1";
    return std::system(line.c_str()) == 0;  // NOLINT(bugprone-command-processor): as a user types it.
  }
  std::string text(const char* name) const { return read_file(folder / name, 1); }

  Scratch scratch;
  std::filesystem::path folder = scratch.file();
};

}  // namespace

TEST_CASE_METHOD(NoteStudio, "analyze --notes writes the same chart each time, which plays and is judged") {
  varied_song().save(folder / "song.wav");
  REQUIRE(run("analyze song.wav --write-chart song.json --notes hard --lanes 6"));
  CHECK_THAT(text("said"), mentions("hard, in 6 lanes"));
  REQUIRE(run("analyze song.wav --write-chart again.json --notes hard --lanes 6"));
  CHECK(text("song.json") == text("again.json"));

  const Chart chart = load_chart(folder / "song.json");
  CHECK(chart.warnings.empty());
  CHECK(chart.lanes == 6);
  CHECK(chart.difficulty == "hard");
  REQUIRE(chart.notes.size() > 200);
  const auto is_true = [](const Note& note) { return varied_song().distance_to_start(note.time) < 0.03; };
  CHECK(std::ranges::count_if(chart.notes, is_true) * 100 >= std::ssize(chart.notes) * 95);

  std::vector<std::tuple<double, int, const char*>> inputs;
  for (const Note& note : chart.notes) {
    inputs.emplace_back(to_seconds(note.time), note.lane, "press");
    inputs.emplace_back(note.end ? to_seconds(*note.end) : to_seconds(note.time) + 0.04, note.lane,
                        "release");
  }
  std::ranges::sort(inputs);
  std::string replay = "time,lane,action\n";
  for (const auto& [time, lane, action] : inputs)
    replay += std::to_string(time) + "," + std::to_string(lane) + "," + action + "\n";
  std::ofstream(folder / "replay.csv") << replay;
  REQUIRE(run("judge song.json replay.csv --json"));
  CHECK_THAT(text("said"), mentions("\"perfect\": " + std::to_string(chart.notes.size())));
}

TEST_CASE_METHOD(NoteStudio,
                 "analyze says what is wrong with --notes and --lanes, before it opens the song") {
  const auto [flags, cause] = GENERATE(table<std::string, std::string>({
      {"--notes hard", "--notes needs --write-chart"},
      {"--write-chart a.json --lanes 5", "--lanes needs --notes"},
      {"--write-chart a.json --notes expert", "easy, normal and hard"},
      {"--write-chart a.json --notes ''", "easy, normal and hard"},
      {"--write-chart a.json --notes easy --lanes 0", "from 1 to 10, not '0'"},
      {"--write-chart a.json --notes easy --lanes 11", "from 1 to 10, not '11'"},
      {"--write-chart a.json --notes easy --lanes 4.5", "a whole number"},
      {"--write-chart a.json --notes easy --lanes four", "not 'four'"},
  }));
  CHECK_FALSE(run("analyze song.wav " + flags));
  CHECK_THAT(text("said"), mentions(cause));
}
