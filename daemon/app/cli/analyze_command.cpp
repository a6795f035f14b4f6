#include <fmt/core.h>
#include <tactus/import.hpp>

#include <CLI/CLI.hpp>

#include "daemon/analysis/live_run.hpp"
#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/analysis/progress_line.hpp"
#include "daemon/analysis/reports.hpp"
#include "daemon/app/cli/commands.hpp"
#include "daemon/app/cli/print.hpp"
#include "daemon/media/audio_file.hpp"
#include "lib/files/files.hpp"
#include "lib/time/text.hpp"

namespace tactus::cli {
namespace {

namespace fs = std::filesystem;

struct AnalyzeOptions {
  std::string file, tracker, chart, click, svg;
  bool beats = false;
  bool live = false;
};

std::vector<MarkedBeat> live_beats(SampleSource& source, const std::string& tracker,
                                   const Progress& progress) {
  LiveRun run({.tracker = tracker}, source.format().rate);
  analysis::for_each_mono_block(source, [&](std::span<const float> samples, double share) {
    run.feed(samples);
    progress(share);
  });
  std::vector<MarkedBeat> beats;
  for (const Event& event : run.events()) {
    if (event.type == EventType::beat)
      beats.push_back({event.position, event.bar, event.beat_in_bar, event.bpm});
  }
  return beats;
}

std::vector<MarkedBeat> beats_of(const Analysis& analysis) {
  std::vector<MarkedBeat> beats;
  for (std::int64_t beat = analysis.first_beat; beat <= analysis.last_beat; ++beat) {
    const BeatPlace place = analysis.tempo.place_of(beat);
    const Position time = analysis.time_of(beat);
    beats.push_back({time, place.bar, place.beat_in_bar, analysis.tempo.bpm_at(time)});
  }
  return beats;
}

std::string tempo_text(const Analysis& analysis, std::span<const MarkedBeat> beats) {
  if (analysis.is_constant()) return fmt::format("{:.3f} BPM, constant", analysis.usual_bpm().value);
  const auto [slowest, fastest] = std::ranges::minmax(beats, {}, &MarkedBeat::bpm);
  return fmt::format("{:.1f} BPM, varying from {:.1f} to {:.1f}", analysis.usual_bpm().value,
                     slowest.bpm.value, fastest.bpm.value);
}

/// Whether a file holds what an analysis cannot make again, such as cues that were added to its chart.
bool is_worth_keeping(const fs::path& file) {
  std::error_code fault;
  if (!fs::is_regular_file(file, fault) || fs::is_empty(file, fault)) return false;
  try {
    return first_event(load_chart(file)).has_value();
  } catch (const Error&) {
    return true;
  }
}

/// Refuses to write over the song or someone's chart, or two things to one file.
void check_outputs(const AnalyzeOptions& options) {
  std::vector<fs::path> taken;
  for (const std::string& name : {options.file, options.chart, options.click, options.svg}) {
    if (name.empty()) continue;
    std::error_code ignored;
    const fs::path path = fs::weakly_canonical(fs::absolute(name), ignored);
    if (std::ranges::find(taken, path) != taken.end()) {
      throw Error(printable(name) + " is named twice, and would be written over");
    }
    taken.push_back(path);
  }
  if (is_worth_keeping(options.chart))
    throw Error(printable(options.chart) +
                " holds more than a tempo map, and --write-chart would write over it");
}

void save_chart(const AnalyzeOptions& options, const Analysis& analysis) {
  const fs::path audio = fs::absolute(options.file);
  const fs::path folder = fs::proximate(audio.parent_path(), fs::absolute(options.chart).parent_path());
  replace_file(options.chart,
               write_chart({.title = audio.stem().string(),
                            .audio = (folder / audio.filename()).lexically_normal().generic_string(),
                            .tempo = analysis.tempo,
                            .has_tempo = true}));
}

void run_analyze(const AnalyzeOptions& options) {
  const auto source = open_audio_file(options.file);
  check_outputs(options);
  const Progress progress = progress_line("finding the beat", options.file, false);
  std::optional<Analysis> analysis;
  std::vector<MarkedBeat> beats;
  if (options.live) {
    beats = live_beats(*source, options.tracker, progress);
  } else {
    analysis = analyze(*source, options.tracker, progress);
    if (analysis) beats = beats_of(*analysis);
  }
  if (const auto fault = source->take_fault())
    platform::write_text(platform::Channel::error, "tactus: " + *fault + "\n");

  if (!options.chart.empty()) {
    if (!analysis)
      throw Error(printable(options.file) + ": no beat was found, so there is no chart to write");
    save_chart(options, *analysis);
  }
  if (!options.click.empty()) write_click_track(options.click, *source, beats);
  if (!options.svg.empty()) {
    const std::string tempo = analysis ? ": " + tempo_text(*analysis, beats) : "";
    replace_file(options.svg, draw_svg(fs::path(options.file).filename().string() + tempo, *source, beats));
  }

  if (options.beats || options.live) {
    for (const MarkedBeat& beat : beats) {
      print(fmt::format("{:.4f}\t{}\n", std::max(to_seconds(beat.time), 0.0), beat.beat_in_bar + 1));
    }
  } else if (analysis) {
    print(
        fmt::format("tempo       {}\nmetre       {}\nfirst beat  {:.4f} s (the first downbeat)\nbeats       "
                    "{}\nconfidence  {:.2f}\n",
                    tempo_text(*analysis, beats), to_string(analysis->usual_meter()),
                    to_seconds(analysis->time_of(0)), beats.size(), analysis->confidence));
  } else {
    print("no beat found\n");
  }
}

}  // namespace

void add_analyze_command(CLI::App& app) {
  const auto options = std::make_shared<AnalyzeOptions>();
  CLI::App* command = &add_command(app, "analyze", "Find the tempo, beats and bars of an audio file",
                                   "song.mp3 --write-chart song.json --write-click check.wav");
  command->add_option("FILE", options->file, "WAV, FLAC, Ogg, Opus or MP3")->required();
  command->add_flag("--beats", options->beats,
                    "Print each beat: seconds, a tab, its place in the bar (1 = downbeat)");
  CLI::Option* live =
      command->add_flag("--live", options->live, "Print the beats that `listen` would have sent");
  command->add_option("--tracker", options->tracker, "network (the default) or aubio")->type_name("NAME");
  command->add_option("--write-chart", options->chart, "Write a native chart with the tempo map")
      ->type_name("FILE")
      ->excludes(live);
  command
      ->add_option("--write-click", options->click, "Write the song with clicks on its beats (.wav or .flac)")
      ->type_name("FILE");
  command->add_option("--write-svg", options->svg, "Draw the waveform, beats and tempo")->type_name("FILE");
  command->callback([options] { run_analyze(*options); });
}

}  // namespace tactus::cli
