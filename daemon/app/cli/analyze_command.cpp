#include <fmt/core.h>
#include <tactus/import.hpp>

#include <CLI/CLI.hpp>
#include <cmath>

#include "daemon/analysis/live_run.hpp"
#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/analysis/notes/notes.hpp"
#include "daemon/analysis/own_files.hpp"
#include "daemon/analysis/progress_line.hpp"
#include "daemon/analysis/reports.hpp"
#include "daemon/app/cli/commands.hpp"
#include "daemon/app/cli/matches.hpp"
#include "daemon/app/cli/print.hpp"
#include "daemon/media/audio_file.hpp"
#include "daemon/songs/files/file_names.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus::cli {
namespace {

namespace fs = std::filesystem;

struct AnalyzeOptions {
  std::string file, tracker, chart, click, svg;
  std::optional<std::string> level, lanes, meter;
  std::vector<std::string> library;
  bool beats = false;
  bool phrases = false;
  bool signals = false;
  bool live = false;
  bool force = false;
};

struct AnalyzeTargets {
  std::optional<OwnFile> chart, click, svg;
};

struct NotesWanted {
  const charting::Level* level = nullptr;  ///< Null for a chart with no notes.
  int lanes = charting::usual_lanes;
};

NotesWanted notes_wanted(const AnalyzeOptions& options) {
  NotesWanted wanted;
  if (options.lanes && !options.level) throw Error("--lanes needs --notes easy, normal or hard");
  if (!options.level) return wanted;
  wanted.level = &charting::level_named(*options.level);
  if (options.chart.empty()) throw Error("--notes needs --write-chart FILE, the chart to put them in");
  const double lanes = options.lanes ? parse_number(*options.lanes).value_or(0) : wanted.lanes;
  if (lanes < 1 || lanes > charting::most_lanes || lanes != std::floor(lanes)) {
    throw Error(fmt::format("--lanes takes a whole number from 1 to {}, not {}", charting::most_lanes,
                            in_quotes(options.lanes.value_or(""))));
  }
  wanted.lanes = static_cast<int>(lanes);
  return wanted;
}

struct Heard {
  std::optional<Analysis> analysis;
  std::vector<MarkedBeat> beats;
  std::vector<Cue> signals;
};

Heard hear_live(SampleSource& source, const AnalysisSettings& settings, const Progress& progress) {
  LiveRun run({.tracker = settings.tracker, .meter = settings.meter}, source.format().rate);
  analysis::for_each_mono_block(source, [&](std::span<const float> samples, double share) {
    run.feed(samples);
    progress(share);
  });
  Heard heard{.signals = run.signals()};
  for (const Event& event : run.events()) {
    if (event.type != EventType::beat) continue;
    heard.beats.push_back(
        {event.position, event.bar, event.beat_in_bar, event.bpm, run.beats_in_phrase()[heard.beats.size()]});
  }
  return heard;
}

Heard hear_whole(SampleSource& source, const AnalysisSettings& settings, const Progress& progress) {
  Heard heard{analyze(source, settings, progress)};
  if (!heard.analysis) return heard;
  const Analysis& analysis = *heard.analysis;
  for (std::int64_t beat = analysis.first_beat; beat <= analysis.last_beat; ++beat) {
    const BeatPlace place = analysis.tempo.place_of(beat);
    const Position time = analysis.time_of(beat);
    heard.beats.push_back(
        {time, place.bar, place.beat_in_bar, analysis.tempo.bpm_at(time), analysis.beat_in_phrase(beat)});
  }
  heard.signals = analysis.cues();
  return heard;
}

void print_beats(std::span<const MarkedBeat> beats, bool phrases) {
  for (const MarkedBeat& beat : beats) {
    print(fmt::format("{:.4f}\t{}{}\n", std::max(to_seconds(beat.time), 0.0), beat.beat_in_bar + 1,
                      phrases ? fmt::format("\t{}", beat.beat_in_phrase + 1) : ""));
  }
}

void print_signals(std::span<const Cue> signals) {
  for (const Cue& cue : signals) {
    print(fmt::format("{:.4f}\t{}{}\n", to_seconds(cue.time), cue.id.substr(signal_prefix.size()),
                      cue.arguments.empty() ? "" : fmt::format("\t{}", signal_number(cue.arguments))));
  }
}

std::string tempo_text(const Analysis& analysis, std::span<const MarkedBeat> beats) {
  if (analysis.is_constant()) return fmt::format("{:.3f} BPM, constant", analysis.usual_bpm().value);
  const auto [slowest, fastest] = std::ranges::minmax(beats, {}, &MarkedBeat::bpm);
  return fmt::format("{:.1f} BPM, varying from {:.1f} to {:.1f}", analysis.usual_bpm().value,
                     slowest.bpm.value, fastest.bpm.value);
}

/// Refuses to write over the song, or two things to one file, even by force.
void check_names_differ(const AnalyzeOptions& options) {
  std::vector<fs::path> taken;
  for (const std::string& name : {options.file, options.chart, options.click, options.svg}) {
    if (name.empty()) continue;
    const fs::path path = planned_path(name);
    if (std::ranges::any_of(taken, [&](const fs::path& other) {
          return platform::same_name(other, path) || platform::same_file(other, path);
        }))
      throw Error(printable(name) + " is named twice, and would be written over");
    taken.push_back(path);
  }
}

bool is_json_name(const fs::path& path) { return same_word(platform::utf8_of(path.extension()), ".json"); }

/// Refuses all that can be known to fail, before the analysis and before any of them is written.
AnalyzeTargets targets_of(const AnalyzeOptions& options, const SampleSource::Format& song) {
  check_names_differ(options);
  if (is_chart_file(options.chart) && !is_json_name(options.chart)) {
    throw Error(printable(options.chart) +
                (platform::facts_of(options.chart).exists() ? " is kept" : " is not written") +
                ": --write-chart writes a native chart, whose name must end in .json");
  }
  if (!options.click.empty()) check_click_track(options.click, song);
  const auto target = [&](const std::string& name) {
    return name.empty() ? std::nullopt : std::optional{OwnFile(name, options.force)};
  };
  return {target(options.chart), target(options.click), target(options.svg)};
}

Chart chart_of(const fs::path& song, SampleSource& source, const Analysis& analysis,
               const NotesWanted& wanted) {
  Chart chart{.title = readable_name(song.stem()),
              .tempo = analysis.tempo,
              .has_tempo = true,
              .cues = analysis.cues(),
              .length = source.format().length()};
  if (wanted.level == nullptr) return chart;
  const charting::Hearing hearing = charting::hear(source, progress_line("finding the notes", song, false));
  charting::fill_chart(chart, hearing, *wanted.level, wanted.lanes);
  if (chart.notes.empty())
    print_warning(printable_path(song) + ": no sound starts clearly enough to get a note");
  return chart;
}

std::string notes_text(const Chart& chart) {
  const auto holds = std::ranges::count(chart.notes, NoteKind::hold, &Note::kind);
  return fmt::format("notes       {} ({} held), {}, in {} lane{}\n", chart.notes.size(), holds,
                     chart.difficulty, chart.lanes, chart.lanes == 1 ? "" : "s");
}

void save_chart(const OwnFile& target, const fs::path& song, Chart chart) {
  chart.audio = name_in_chart(song, target.path());
  std::string text = write_chart(chart);
  text.insert(text.find('{') + 1, fmt::format("\n  \"checksum\": \"{}\",", blank_checksum));
  target.write(text);
  const fs::path& path = target.path();
  if (!is_json_name(path) && platform::facts_of(path).is_file() && platform::end_of_links(path) == path)
    print_warning(printable_path(path) + " will load only if its name ends in .json");
}

void run_analyze(const AnalyzeOptions& options) {
  const NotesWanted wanted = notes_wanted(options);
  const AnalysisSettings settings{options.tracker,
                                  options.meter ? std::optional{parse_meter(*options.meter)} : std::nullopt};
  const auto source = open_audio_file(options.file);
  if (!options.library.empty()) {
    print_matches(*source, options.library);
    if (const auto fault = source->take_fault()) print_warning(*fault);
    return;
  }
  const AnalyzeTargets targets = targets_of(options, source->format());
  const Progress progress = progress_line("finding the beat", options.file, false);
  const auto [analysis, beats, signals] =
      (options.live ? hear_live : hear_whole)(*source, settings, progress);
  if (const auto fault = source->take_fault()) print_warning(*fault);

  Chart chart;
  if (targets.chart) {
    if (!analysis)
      throw Error(printable(options.file) + ": no beat was found, so there is no chart to write");
    chart = chart_of(options.file, *source, *analysis, wanted);
    save_chart(*targets.chart, options.file, chart);
  }
  if (targets.click) write_click_track(*targets.click, *source, beats);
  if (targets.svg) {
    const std::string tempo = analysis ? ": " + tempo_text(*analysis, beats) : "";
    targets.svg->write(
        draw_svg(readable_name(fs::path(options.file).filename()) + tempo, *source, beats, signals));
  }

  if (options.signals) {
    print_signals(signals);
  } else if (options.beats || options.phrases || options.live) {
    print_beats(beats, options.phrases);
  } else if (analysis) {
    print(
        fmt::format("tempo       {}\nmetre       {}\nfirst beat  {:.4f} s (the first downbeat)\nbeats       "
                    "{}\nconfidence  {:.2f}\n",
                    tempo_text(*analysis, beats), to_string(analysis->usual_meter()),
                    to_seconds(analysis->time_of(0)), beats.size(), analysis->confidence));
    if (!analysis->sections.empty()) print(fmt::format("sections    {}\n", analysis->sections.size()));
    if (wanted.level != nullptr) print(notes_text(chart));
  } else {
    print("no beat found\n");
  }
}

}  // namespace

void add_analyze_command(CLI::App& app) {
  const auto options = std::make_shared<AnalyzeOptions>();
  CLI::App* command =
      &add_command(app, "analyze", "Find the tempo, beats, bars and sections of an audio file",
                   "song.mp3 --write-chart song.json --write-click check.wav");
  command->add_option("FILE", options->file, "Any audio or film that FFmpeg decodes")->required();
  CLI::Option* beats = command->add_flag(
      "--beats", options->beats, "Print each beat: seconds, a tab, its place in the bar (1 = downbeat)");
  CLI::Option* phrases = command->add_flag("--phrases", options->phrases,
                                           "Add a third column: the beat's place in its 8-bar phrase");
  command->add_flag("--signals", options->signals, "Print each song, break, build, drop, section and energy")
      ->excludes(beats, phrases);
  command->add_option("--meter", options->meter, "Fit the bars to this metre")->type_name("6/8");
  CLI::Option* live =
      command->add_flag("--live", options->live, "Print the beats that `listen` would have sent");
  command->add_option("--tracker", options->tracker, "network (the default) or aubio")->type_name("NAME");
  command
      ->add_option("--write-chart", options->chart,
                   "Write a native chart with the tempo map and sections (.json)")
      ->type_name("FILE")
      ->excludes(live);
  command->add_option("--notes", options->level, "Give that chart notes to play: easy, normal or hard")
      ->type_name("LEVEL");
  command->add_option("--lanes", options->lanes, "How many lanes the notes have, from 1 to 10 (usually 4)")
      ->type_name("N");
  command
      ->add_option("--write-click", options->click, "Write the song with clicks on its beats (.wav or .flac)")
      ->type_name("FILE");
  command->add_option("--write-svg", options->svg, "Draw the waveform, beats, tempo and sections")
      ->type_name("FILE");
  command->add_flag("--force", options->force, "Replace files that are not Tactus's own unedited output");
  CLI::Option* library =
      command->add_option("--library", options->library, "The songs to recognise, for --matches")
          ->type_name("FOLDER")
          ->allow_extra_args(false);
  CLI::Option* matches =
      command->add_flag("--matches")
          ->description("With --live, print seconds, the song's file or -, and its position");
  library->needs(matches);
  matches->needs(library, live)
      ->excludes("--beats", "--phrases", "--signals", "--write-click", "--write-svg");
  command->callback([options] { run_analyze(*options); });
}

}  // namespace tactus::cli
