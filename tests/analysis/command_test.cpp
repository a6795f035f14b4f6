// `tactus analyze`, on real files.
#include <tactus/import.hpp>

#include <fstream>

#include "daemon/analysis/own_files.hpp"
#include "daemon/media/audio_file.hpp"
#include "tests/detection/dance_track.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
namespace fs = std::filesystem;

namespace {

std::string contents(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>{file}, {}};
}

struct Studio {
  Studio() {
    fs::create_directories(folder / "out");
    song.save(audio);
  }

  /// Whether `tactus analyze` succeeded.
  bool analyze(const std::string& arguments) const {
    const std::string line =
        "cd '" + folder.string() + "' && '" TACTUS_PROGRAM "' analyze " + arguments + " >stdout 2>stderr";
    return std::system(line.c_str()) == 0;  // NOLINT(bugprone-command-processor): as a user types it.
  }
  BeatList printed() const {
    BeatList beats;
    std::ifstream file(folder / "stdout");
    for (Beat beat; file >> beat.time >> beat.place;) beats.push_back(beat);
    return beats;
  }

  Recording song = Recording{22050}.rest(0.5).play({.bpm = 124});
  Scratch scratch;
  fs::path folder = scratch.file();
  fs::path audio = folder / "R&B <1>.wav";
};

}  // namespace

TEST_CASE_METHOD(Studio, "analyze prints the tempo, or the beats") {
  REQUIRE(analyze("R*.wav"));
  CHECK_THAT(contents(folder / "stdout"), mentions("124.000 BPM, constant") && mentions("4/4"));
  CHECK(contents(folder / "stderr").empty());
  REQUIRE(analyze("R*.wav --beats"));
  CHECK(f_measure(song.beats, printed()) > 0.98);
  CHECK(f_measure(downbeats(song.beats), downbeats(printed())) > 0.9);
}

TEST_CASE_METHOD(Studio, "analyze --live prints the beats of the listening path") {
  LiveRun run({}, song.rate);
  run.feed(song.samples);
  REQUIRE(analyze("R*.wav --live --beats"));
  REQUIRE(f_measure(beats_of(run), printed()) == 1);
  for (const double error : errors(beats_of(run), printed())) CHECK(std::abs(error) < 1e-4);
}

TEST_CASE_METHOD(Studio, "analyze prints phrases and signals, and writes the sections") {
  dance_track().save(audio);
  for (const std::string mode : {"", " --live"}) {
    CAPTURE(mode);
    REQUIRE(analyze("R*.wav --beats --phrases" + mode));
    std::ifstream lines(folder / "stdout");
    int checked = 0;
    for (Beat beat; lines >> beat.time >> beat.place >> beat.in_phrase;) {
      if (beat.time < 25 * dance_bar) continue;
      CHECK(beat.in_phrase == std::llround(beat.time / dance_bar * 4) % 32 + 1);
      ++checked;
    }
    CHECK(checked > 50);
    REQUIRE(analyze("R*.wav --signals" + mode));
    CHECK_THAT(contents(folder / "stdout"),
               Catch::Matchers::Matches(R"([^]*\tbreak\n[^]*\n46\.[45]\d+\tdrop\n[^]*\tenergy\t[^]*)"));
  }
  REQUIRE(analyze("R*.wav --write-chart out/a.json --write-svg out/a.svg"));
  const Chart chart = load_chart(folder / "out/a.json");
  CHECK(times_of(MusicSignal::section, chart.cues).size() == 4);
  CHECK(last_event(chart) < Position{chart.length.value()});
  CHECK(times_of(MusicSignal::drop, chart.cues).at(0) ==
        Approx(to_seconds(chart.tempo.position_at(BarPosition{24}))));
  CHECK_THAT(contents(folder / "out/a.svg"), mentions("section drop") && mentions("section break"));
}

TEST_CASE_METHOD(Studio, "analyze takes a metre, and names one that is none") {
  REQUIRE(analyze("R*.wav --meter 2/4"));
  CHECK_THAT(contents(folder / "stdout"), mentions("124.000 BPM, constant") && mentions("2/4"));
  CHECK_FALSE(analyze("R*.wav --meter waltz"));
  CHECK_THAT(contents(folder / "stderr"), mentions("waltz"));
}

TEST_CASE_METHOD(Studio, "analyze replaces its own output until one byte of it is edited") {
  const auto [flag, name] = GENERATE(table<std::string, std::string>(
      {{"chart", "out/a.json"}, {"svg", "out/a.svg"}, {"click", "out/a.wav"}, {"click", "out/a.flac"}}));
  Recording{22050}.play({.bpm = 100, .bars = 4}).save(audio);
  const std::string line = "R*.wav --tracker aubio --write-" + flag + " " + name;
  CAPTURE(line);
  REQUIRE(analyze(line));
  const std::string own = contents(folder / name);
  CHECK(analyze(line));

  for (const std::size_t place : {std::size_t{1}, own.size() / 2, own.size() - 1}) {
    std::string edited = own;
    ++edited[place];
    std::ofstream(folder / name, std::ios::binary) << edited;
    CHECK_FALSE(analyze(line));
    CHECK_THAT(contents(folder / "stderr"), mentions(name + " has been edited") && mentions("--force"));
    CHECK((contents(folder / name) == edited));
  }
  CHECK(analyze(line + " --force"));
  CHECK((contents(folder / name) == own));
}

TEST_CASE_METHOD(Studio, "analyze keeps a user's file, and then writes nothing else either") {
  const std::string script = "Sound0,song.ogg\nBPM,120\nBPM:8,90\n";
  for (const char* name : {"map.csv", "map.json", "logo.svg", "take.wav"})
    std::ofstream(folder / name) << script;
  fs::create_symlink("logo.svg", folder / "link.svg");
  for (const auto& [arguments, name] : {std::pair{"--write-svg out/a.svg --write-chart map.csv", "map.csv"},
                                        {"--force --write-chart map.csv", "map.csv"},
                                        {"--write-svg out/a.svg --write-chart map.json", "map.json"},
                                        {"--write-chart out/a.json --write-svg logo.svg", "logo.svg"},
                                        {"--write-chart out/a.json --write-svg link.svg", "link.svg"},
                                        {"--write-chart out/a.json --write-click take.wav", "take.wav"}}) {
    CAPTURE(arguments);
    CHECK_FALSE(analyze(std::string("R*.wav ") + arguments));
    CHECK_THAT(contents(folder / "stderr"), mentions(name) && mentions("is kept"));
    CHECK(contents(folder / name) == script);
  }
  CHECK(fs::is_empty(folder / "out"));
}

TEST_CASE_METHOD(Studio, "an output may be an empty file, a link or a pipe") {
  std::ofstream(folder / "empty.json").close();
  fs::permissions(folder / "empty.json", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("out/a.svg", folder / "link.svg");
  REQUIRE(analyze("R*.wav --write-chart empty.json --write-svg link.svg"));
  CHECK(load_chart(folder / "empty.json").has_tempo);
  CHECK(fs::status(folder / "empty.json").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(fs::is_symlink(folder / "link.svg"));
  CHECK(contents(folder / "out/a.svg").starts_with("<svg"));
  REQUIRE(analyze("R*.wav --write-svg /dev/stdout | cat"));
  CHECK(contents(folder / "stdout").starts_with("<svg"));
}

TEST_CASE_METHOD(Studio, "analyze writes a chart, a click track and a picture") {
  REQUIRE(analyze(
      "R*.wav --write-chart out/song.json --write-click out/click.flac --write-svg out/song.svg --beats"));
  const Chart chart = load_chart(folder / "out/song.json");
  CHECK(fs::equivalent(folder / "out" / chart.audio, audio));
  CHECK(chart.tempo.bpm_at({}) == Bpm{124});
  CHECK(chart.length == open_audio_file(audio)->format().length());
  CHECK(chart.warnings.empty());
  CHECK(to_seconds(chart.tempo.position_at(Beats{})) == Approx(0.5).margin(0.006));

  std::vector<float> mix(song.samples.size());
  open_audio_file(folder / "out/click.flac")->read(0, mix);
  BeatList clicks;
  for (std::size_t i = 0; i < mix.size(); ++i) {
    const double time = static_cast<double>(i) / song.rate;
    const bool is_new = clicks.empty() || time > clicks.back().time + 0.05;
    if (is_new && std::abs(mix[i] - song.samples[i] / 2) > 0.01) clicks.push_back({time});
  }
  CHECK(f_measure(printed(), clicks) == 1);
  CHECK(median_size(errors(printed(), clicks)) < 2e-4);

  const std::string svg = contents(folder / "out/song.svg");
  CHECK_THAT(svg, mentions("R&#38;B &#60;1&#62;.wav: 124.000 BPM") && mentions("class='wave'") &&
                      mentions("class='tempo'"));
  std::int64_t bar_lines = 0;
  for (auto at = svg.find("class='bar'"); at != std::string::npos; at = svg.find("class='bar'", at + 1))
    ++bar_lines;
  CHECK(bar_lines == std::ssize(downbeats(printed())));
}

TEST_CASE_METHOD(Studio, "analyze refuses bad input in one line, and spares the song") {
  Recording{}.rest(3).save(folder / "hush.wav");
  const std::string before = contents(audio);
  for (const auto& [arguments, cause] :
       {std::pair{"missing.wav", "missing.wav"},
        {"R*.wav --tracker magic", "magic"},
        {"R*.wav --write-click ./R*.wav", "written over"},
        {"R*.wav --force --write-click ./R*.wav", "written over"},
        {"R*.wav --force --write-svg out", "it is a folder"},
        {"R*.wav --write-chart out/a.json --write-click out/click.mp3", ".flac"},
        {"R*.wav --write-svg nowhere/song.svg", "nowhere/song.svg"},
        {"hush.wav --write-chart out/hush.json", "no beat"}}) {
    CHECK_FALSE(analyze(arguments));
    const std::string message = contents(folder / "stderr");
    CHECK_THAT(message, mentions(cause));
    CHECK(std::ranges::count(message, '\n') == 1);
  }
  CHECK(contents(audio) == before);
  CHECK(fs::is_empty(folder / "out"));
}
