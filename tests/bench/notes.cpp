// Whether generated notes stand where real ones start, on MIDI songs that TiMidity++ renders.
// FluidSynth's player would not do: it drifts at each change of tempo.
#include <tactus/import.hpp>

#include <ctime>

#include "daemon/analysis/notes/notes.hpp"
#include "daemon/media/audio_file.hpp"
#include "tests/bench/record.hpp"
#include "tests/support/process.hpp"

namespace {

using namespace tactus;
namespace fs = std::filesystem;

// From Debian's openttd-openmsx and timgm6mb-soundfont.
constexpr const char* usual_songs = "/usr/share/games/openttd/baseset/openmsx";
constexpr const char* instruments = "/etc/timidity/timgm6mb.cfg";

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// One way to place notes, over all songs.
struct Tally {
  void add(const std::vector<Note>& made, const Chart& truth, Duration length) {
    const auto is_true = [&](const Note& note) {
      constexpr std::chrono::milliseconds reach{30};
      const auto next = std::ranges::lower_bound(truth.notes, note.time - reach, {}, &Note::time);
      return next != truth.notes.end() && next->time <= note.time + reach;
    };
    const auto count = static_cast<double>(made.size());
    const auto right = static_cast<double>(std::ranges::count_if(made, is_true));
    const double percent = made.empty() ? 0 : 100 * right / count;
    notes += count;
    true_notes += right;
    holds += static_cast<double>(std::ranges::count(made, NoteKind::hold, &Note::kind));
    seconds += to_seconds(length);
    worst = std::min(worst, percent);
    good_songs += percent >= 95 ? 1 : 0;
    ++songs;
  }

  void record(const std::string& name) const {
    bench::record(name, {{"songs", songs},
                         {"notes", notes},
                         {"a_second", notes / seconds},
                         {"held_percent", 100 * holds / notes},
                         {"true_percent", 100 * true_notes / notes},
                         {"good_songs", good_songs},
                         {"worst_percent", worst}});
  }

  double notes = 0, true_notes = 0, holds = 0, seconds = 0, worst = 100;
  int songs = 0, good_songs = 0;
};

/// What the grid alone would give, with no ear for the song.
std::vector<Note> on_grid(const Analysis& analysis, int a_beat) {
  std::vector<Note> notes;
  for (std::int64_t step = analysis.first_beat * a_beat; step <= analysis.last_beat * a_beat; ++step)
    notes.push_back({.time = analysis.tempo.position_at(Beats{static_cast<double>(step) / a_beat})});
  return notes;
}

std::vector<fs::path> songs_in(const fs::path& folder, std::size_t most) {
  std::vector<fs::path> songs;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".mid") songs.push_back(entry.path());
  }
  std::ranges::sort(songs);
  songs.resize(std::min(songs.size(), most));
  return songs;
}

void measure(const std::vector<std::string>& words) {
  const auto most = static_cast<std::size_t>(bench::number_at(words, 0));
  const test::Scratch scratch;
  const std::string wav = scratch.file("song.wav");
  std::array<Tally, charting::levels.size()> by_level;
  Tally beats;
  Tally halves;
  double cpu = 0;
  for (const fs::path& song : songs_in(words.size() > 1 ? words[1] : usual_songs, most)) {
    test::Process renderer(
        {"timidity", "-c", instruments, "--preserve-silence", "-idq", "-Ow", "-s", "32000", "-o", wav, song});
    while (renderer.read_line(std::chrono::minutes{2})) {
    }
    if (renderer.wait() != 0) throw std::runtime_error("timidity failed: " + renderer.errors());
    const Chart truth = load_chart(song);
    const auto source = open_audio_file(wav);
    const Duration length = source->format().length();
    // As `/play` does with a song that has no beat.
    const Analysis analysis = analyze(*source).value_or(Analysis{});
    beats.add(on_grid(analysis, 1), truth, length);
    halves.add(on_grid(analysis, 2), truth, length);

    const double before = cpu_seconds();
    const charting::Hearing hearing = charting::hear(*source);
    Tally own;
    for (std::size_t i = 0; i < by_level.size(); ++i) {
      const auto notes =
          charting::make_notes(hearing, analysis.tempo, charting::levels[i], charting::usual_lanes);
      by_level[i].add(notes, truth, length);
      if (i + 1 == by_level.size()) own.add(notes, truth, length);
    }
    cpu += cpu_seconds() - before;
    own.record("song " + song.stem().string());
  }
  for (std::size_t i = 0; i < by_level.size(); ++i) by_level[i].record(std::string(charting::levels[i].name));
  beats.record("beats");
  halves.record("halves");
  bench::record("cost", {{"cpu_s", 240 * cpu / beats.seconds}});
}

}  // namespace

int main(int argc, char** argv) { return tactus::bench::run_benchmark(argc, argv, measure); }
