#include <fmt/core.h>
#include <CLI/CLI.hpp>
#include <tactus/import.hpp>

#include <algorithm>

#include "daemon/app/cli/commands.hpp"
#include "daemon/app/cli/print.hpp"
#include "lib/time/text.hpp"

namespace tactus::cli {
namespace {

struct ChartOptions {
  std::string file;
  ImportOptions import;
  bool json = false;
};

void print_row(std::string_view name, const std::string& value) {
  if (!value.empty()) print(fmt::format("{:<13} {}\n", name, printable(value)));
}

std::string counted(std::size_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string describe_tempo(const Chart& chart) {
  if (!chart.has_tempo) return "not given";
  const TempoPlan plan = chart.tempo.plan();
  const auto [slowest, fastest] = std::ranges::minmax(plan.tempos, {}, &TempoPlan::Tempo::bpm);
  std::string text = fmt::format("{:.6g}", slowest.bpm.value);
  if (fastest.bpm != slowest.bpm) text += fmt::format(" to {:.6g}", fastest.bpm.value);
  text += fmt::format(" BPM in {}, beat 0 at {:.3f} s", to_string(chart.tempo.place_of(0).meter),
                      to_seconds(plan.first_beat));
  const auto mention = [&](std::size_t count, std::string_view thing) {
    if (count > 0) text += ", " + counted(count, thing);
  };
  mention(plan.tempos.size() - 1, "tempo change");
  mention(plan.meters.size() - 1, "metre change");
  mention(plan.stops.size(), "stop");
  mention(plan.warps.size(), "warp");
  return text;
}

std::string describe_notes(const Chart& chart) {
  const auto count = [&](NoteKind kind) -> std::size_t {
    return std::ranges::count(chart.notes, kind, &Note::kind);
  };
  if (chart.notes.empty()) return "0";
  return fmt::format("{} in {} ({}, {}), and {}", chart.notes.size() - count(NoteKind::mine),
                     counted(chart.lanes, "lane"), counted(count(NoteKind::hold), "hold"),
                     counted(count(NoteKind::roll), "roll"), counted(count(NoteKind::mine), "mine"));
}

std::string describe_audio(const Chart& chart, const std::filesystem::path& folder) {
  if (!chart.audio.empty()) return chart.audio + (find_media(folder, chart.audio) ? "" : " (not found)");
  if (chart.keysounds.empty()) return "none";
  return counted(chart.keysounds.size(), "keysound") + " of " + counted(chart.samples.size(), "sample");
}

void run_chart(const ChartOptions& options) {
  const std::filesystem::path file = options.file;
  const Chart chart = load_chart(file, options.import);
  if (options.json) {
    print(printable_json(write_chart(chart)));
    return;
  }
  print_row("Title", chart.title);
  print_row("Artist", chart.artist);
  print_row("Difficulty", chart.difficulty);
  print_row("Audio", describe_audio(chart, file.parent_path()));
  for (const std::string& medium : chart.media) print_row("Medium", medium);
  print_row("Tempo", describe_tempo(chart));
  print_row("Notes", describe_notes(chart));
  print_row("Cues", std::to_string(chart.cues.size()));
  if (const auto first = first_event(chart)) {
    print_row("Span", fmt::format("{:.3f} to {:.3f} s", to_seconds(*first), to_seconds(*last_event(chart))));
  }
  const std::vector<std::string> names = list_difficulties(file);
  for (std::size_t i = 0; names.size() > 1 && i < names.size(); ++i)
    print_row(i == 0 ? "Difficulties" : "", names[i]);
}

}  // namespace

void add_chart_command(CLI::App& app) {
  const auto options = std::make_shared<ChartOptions>();
  CLI::App* command = &add_command(app, "chart", "Describe a chart, or convert it to the native format",
                                   "song.sm --difficulty Hard --json > song.json");
  command->add_option("FILE", options->file, "A chart in any format that Tactus reads")->required();
  command->add_option("--difficulty", options->import.difficulty, "Which of the file's charts")
      ->type_name("NAME");
  command->add_option("--medium", options->import.medium, "Which of a cue script's media")->type_name("NAME");
  command->add_option("--seed", options->import.seed, "Seed for #RANDOM in BMS")->type_name("N");
  command->add_flag("--json", options->json, "Write the native chart");
  command->callback([options] { run_chart(*options); });
}

}  // namespace tactus::cli
