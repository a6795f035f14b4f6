// Accuracy and cost of beat detection, beside aubio. docs/performance.md gives the method.
// Arguments: TACTUS [--music FOLDER] [--genres FOLDER] [--old PROGRAM] [--first CLIPS] [--clips]
// [mix speed aubio live file room cut]
#include <aubio/aubio.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <ctime>
#include <fstream>
#include <map>
#include <numeric>
#include <set>

#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/media/audio_file.hpp"
#include "tests/bench/other_program.hpp"
#include "tests/bench/record.hpp"
#include "tests/detection/synthesis.hpp"
#include "tests/support/scratch.hpp"

namespace {

using namespace tactus;
using namespace tactus::bench;
using namespace tactus::test;
namespace fs = std::filesystem;

constexpr double skipped = 5;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

struct Options {
  std::string tactus, old;
  std::size_t most_clips = SIZE_MAX;
  std::set<std::string> parts;
  bool each_clip = false;

  bool wants(const char* part) const { return parts.empty() || parts.contains(part); }
};

fs::path audio_beside(fs::path labels) {
  for (const char* ending : {".ogg", ".flac", ".mp3", ".wav"}) {
    if (fs::exists(labels.replace_extension(ending))) break;
  }
  return labels;
}

Recording load(const fs::path& labels) {
  Recording clip{.beats = read_beats(std::ifstream(labels))};
  const auto source = open_audio_file(audio_beside(labels));
  clip.rate = source->format().rate;
  analysis::for_each_mono_block(*source, [&](std::span<const float> samples, double) {
    clip.samples.insert(clip.samples.end(), samples.begin(), samples.end());
  });
  return clip;
}

/// aubio as its own command line runs it. It reports each beat after the fact.
BeatList plain_aubio(const Recording& clip) {
  const uint_t hop = clip.rate > 32000 ? 512 : 256;
  const std::unique_ptr<aubio_tempo_t, void (*)(aubio_tempo_t*)> tempo(
      new_aubio_tempo("default", 2 * hop, hop, static_cast<uint_t>(clip.rate)), del_aubio_tempo);
  BeatList beats;
  std::vector<float> block(hop);
  for (std::size_t first = 0; first + hop <= clip.samples.size(); first += hop) {
    std::copy_n(&clip.samples[first], hop, block.begin());
    const fvec_t input{hop, block.data()};
    smpl_t beat = 0;
    fvec_t output{1, &beat};
    aubio_tempo_do(tempo.get(), &input, &output);
    if (beat != 0) beats.push_back({aubio_tempo_get_last_s(tempo.get())});
  }
  return beats;
}

BeatList live(const Recording& clip, const std::string& tracker = {}) {
  LiveRun run({.tracker = tracker}, clip.rate);
  run.feed(clip.samples);
  return beats_of(run);
}

/// The BPM of labels that lie within a millisecond of one grid.
std::optional<double> constant_bpm(const BeatList& beats) {
  const double period = (beats.back().time - beats.front().time) / static_cast<double>(beats.size() - 1);
  for (std::size_t i = 0; i < beats.size(); ++i) {
    if (std::abs(beats.front().time + static_cast<double>(i) * period - beats[i].time) > 0.001)
      return std::nullopt;
  }
  return 60 / period;
}

class Report {
 public:
  explicit Report(bool each_clip) : each_clip_(each_clip) {}

  /// Scores what `track` finds in `clip` from `start` on.
  template <class Track>
  void measure(const std::string& name, const Recording& clip, Track track, double start = 0) {
    Row& row = rows_[name];
    const double before = cpu_seconds();
    const BeatList all = track(clip);
    row.cpu += cpu_seconds() - before;
    row.seconds += clip.seconds();
    const BeatList truth = between(clip.beats, start + skipped);
    const BeatList found = between(all, start + skipped);
    row.beat_f.push_back(f_measure(truth, found));
    const bool has_bars = !downbeats(truth).empty();
    if (has_bars) row.downbeat_f.push_back(f_measure(downbeats(truth), downbeats(found)));
    for (const double error : errors(truth, found)) row.errors.push_back(1000 * error);
    row.locks.push_back(lock_time(clip.beats, all, start));
    if (each_clip_)
      fmt::print(stderr, "  {}: {:.2f} {:.2f}", name, row.beat_f.back(),
                 has_bars ? row.downbeat_f.back() : NAN);
  }

  void print(const std::string& prefix) const {
    for (const auto& [name, row] : rows_) {
      record(prefix + name, {{"clips", row.beat_f.size()},
                             {"beat_f", mean(row.beat_f)},
                             {"downbeat_f", mean(row.downbeat_f)},
                             {"error_ms", median_size(row.errors)},
                             {"bias_ms", percentile(row.errors, 0.5)},
                             {"lock_median_s", percentile(row.locks, 0.5)},
                             {"lock_p90_s", percentile(row.locks, 0.9)},
                             {"cpu_ms_a_second", 1000 * row.cpu / row.seconds},
                             {"each_beat_f", row.beat_f}});
    }
  }

 private:
  struct Row {
    std::vector<double> beat_f, downbeat_f, errors, locks;
    double cpu = 0;
    double seconds = 0;
  };
  bool each_clip_;
  std::map<std::string, Row> rows_;
};

/// The first 15 s of `before`, then all of `after`.
Recording cut(const Recording& before, const Recording& after) {
  Recording joined{after.rate};
  const auto opening = before.part(0, 15);
  joined.samples.assign(opening.begin(), opening.end());
  joined.rest(15 - joined.seconds());
  joined.samples.insert(joined.samples.end(), after.samples.begin(), after.samples.end());
  for (const Beat& beat : after.beats) joined.beats.push_back({beat.time + 15, beat.place});
  return joined;
}

/// The records' names start with `prefix`. Rooms, cuts and the BPM are for the set that has none.
void measure_music(const fs::path& folder, const std::string& prefix, const Options& options) {
  const bool each_clip = options.each_clip;
  std::set<fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".beats") files.insert(entry.path());
  }
  if (files.empty()) throw std::runtime_error("no .beats files in " + folder.string());
  while (files.size() > options.most_clips) files.erase(std::prev(files.end()));
  Report report(each_clip);
  std::vector<double> bpm_errors;
  std::map<int, Recording> previous_at_rate;
  unsigned seed = 0;
  for (const fs::path& file : files) {
    const Recording clip = load(file);
    if (each_clip) fmt::print(stderr, "{}", file.stem().string());
    const auto network = [](const Recording& heard) { return live(heard); };
    if (options.wants("aubio")) {
      report.measure("aubio alone", clip, plain_aubio);
      report.measure("live, --tracker aubio", clip,
                     [](const Recording& heard) { return live(heard, "aubio"); });
    }
    if (options.wants("live")) report.measure("live", clip, network);
    for (const auto& [part, name, flag] :
         {std::tuple{"live", "0.1, live", "--live"}, std::tuple{"file", "0.1, whole file", "--beats"}}) {
      if (options.old.empty() || !options.wants(part)) continue;
      report.measure(name, clip, [&, flag = flag](const Recording&) {
        return beats_from({options.old, "analyze", audio_beside(file), flag});
      });
    }
    if (options.wants("file")) {
      report.measure("whole file", clip, [&](const Recording& heard) {
        MemorySource source(heard.samples, heard.rate);
        const auto analysis = analyze(source);
        if (const auto bpm = constant_bpm(heard.beats)) {
          bpm_errors.push_back(analysis ? std::abs(analysis->usual_bpm().value - *bpm) : INFINITY);
          if (each_clip && analysis)
            fmt::print(stderr, "  BPM {:.3f} as {:.3f}{}", *bpm, analysis->usual_bpm().value,
                       analysis->is_constant() ? "" : "~");
        }
        return beats_of(analysis);
      });
    }
    if (options.wants("room") && prefix.empty()) {
      const Recording room = clip.in_room(++seed);
      if (options.wants("aubio")) report.measure("aubio alone, in a room", room, plain_aubio);
      report.measure("live, in a room", room, network);
    }
    if (options.wants("cut") && prefix.empty() && previous_at_rate.contains(clip.rate)) {
      report.measure("live, after a cut", cut(previous_at_rate[clip.rate], clip), network, 15);
    }
    previous_at_rate[clip.rate] = clip;
    if (each_clip) fmt::print(stderr, "\n");
  }
  report.print(prefix);
  if (bpm_errors.empty() || !prefix.empty()) return;
  record("bpm", {{"clips", bpm_errors.size()},
                 {"close", std::ranges::count_if(bpm_errors, [](double error) { return error <= 0.02; })},
                 {"far", std::ranges::count_if(bpm_errors, [](double error) { return error > 2; })},
                 {"median_error", percentile(bpm_errors, 0.5)}});
}

/// The peak is the whole process's, so this comes before any music is loaded.
void measure_long_file() {
  constexpr int minutes = 120;
  Recording loop;
  loop.play({.bpm = 123.45});
  MemorySource source(loop.samples, loop.rate, std::int64_t{60} * minutes * loop.rate);
  const double before = cpu_seconds();
  const double bpm = analyze(source).value().usual_bpm().value;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  record("mix", {{"bpm", bpm},
                 {"cpu_s", cpu_seconds() - before},
                 {"peak_mb", static_cast<double>(usage.ru_maxrss) * 1024 / 1e6}});
}

/// The whole commands on a WAV file of four minutes, in turns, each by its quickest run.
void measure_commands(const Options& options) {
  const Scratch folder;
  const std::string song = folder.file("song.wav");
  Recording{}.play({.bpm = 124, .bars = 124}).in_room(1).save(song);
  std::map<std::string, std::vector<std::string>> commands{{"aubio", {"aubiotrack", song}}};
  for (const auto& [name, program] : {std::pair{"", options.tactus}, std::pair{"old_", options.old}}) {
    if (program.empty()) continue;
    commands[name + std::string("live")] = {program, "analyze", song, "--live"};
    commands[name + std::string("file")] = {program, "analyze", song, "--beats"};
  }
  std::map<std::string, double> seconds;
  for (int run = 0; run < 5; ++run) {
    for (const auto& [name, command] : commands) {
      const double before = children_cpu_seconds();
      beats_from(command);
      double& least = seconds.try_emplace(name, INFINITY).first->second;
      least = std::min(least, children_cpu_seconds() - before);
    }
  }
  record("commands", seconds);
}

void measure(const std::vector<std::string>& words) {
  Options options{words.at(0)};
  std::map<std::string, fs::path> sets;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string& word = words[i];
    if ((word == "--music" || word == "--genres") && i + 1 < words.size()) {
      sets[word == "--music" ? "" : "genres: "] = words[++i];
    } else if (word == "--old" && i + 1 < words.size()) {
      options.old = words[++i];
    } else if (word == "--first") {
      options.most_clips = static_cast<std::size_t>(number_at(words, ++i));
    } else if (word == "--clips") {
      options.each_clip = true;
    } else if (std::set<std::string>{"mix", "speed", "aubio", "live", "file", "room", "cut"}.contains(word)) {
      options.parts.insert(word);
    } else {
      throw std::runtime_error("unknown argument '" + word + "': see tests/bench/run --help");
    }
  }
  if (options.wants("mix")) measure_long_file();
  if (options.wants("speed")) measure_commands(options);
  for (const auto& [prefix, folder] : sets) measure_music(folder, prefix, options);
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
