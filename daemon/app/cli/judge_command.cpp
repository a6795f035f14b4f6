#include <fmt/core.h>
#include <CLI/CLI.hpp>
#include <tactus/calibration.hpp>
#include <tactus/import.hpp>
#include <tactus/judge.hpp>

#include "daemon/app/cli/commands.hpp"
#include "daemon/app/cli/print.hpp"
#include "lib/import/json.hpp"

namespace tactus::cli {
namespace {

using importing::json_string;

struct JudgeOptions {
  std::string chart;
  std::string inputs;
  std::string rules = "classic";
  ImportOptions import;
  bool json = false;
  bool show_rules = false;
};

Rules choose_rules(const std::string& name) {
  const std::filesystem::path path = name;
  return path.has_extension() || path.has_parent_path() ? load_rules(path) : rules_named(name);
}

std::string milliseconds(const std::optional<Duration>& time) {
  return time ? fmt::format("{}", to_milliseconds(*time)) : "null";
}

Calibrator::Suggestion suggest_offset(const Judge& judge) {
  Calibrator calibrator;
  for (const Judgement& judgement : judge.judgements()) {
    if (judgement.error && judgement.outcome != Outcome::miss) calibrator.add(*judgement.error);
  }
  return calibrator.suggest();
}

std::string note_json(const Judgement& judgement) {
  const Note& note = judgement.note;
  std::string text = fmt::format(R"({{"time": {}, "lane": {})", to_seconds(note.time), note.lane);
  if (note.kind == NoteKind::mine)
    return text + fmt::format(R"(, "exploded": {}}})", judgement.outcome == Outcome::exploded);
  text += fmt::format(R"(, "grade": {}, "error_ms": {})", json_string(judgement.grade),
                      milliseconds(judgement.error));
  if (note.end) {
    text += fmt::format(R"(, "end": {}, "held": {}, "release_error_ms": {})", to_seconds(*note.end),
                        judgement.outcome == Outcome::hit, milliseconds(judgement.release_error));
  }
  return text + "}";
}

std::string list_json(const Judge& judge, bool mines) {
  std::string text;
  for (const Judgement& judgement : judge.judgements()) {
    if (judgement.outcome == Outcome::pending || (judgement.note.kind == NoteKind::mine) != mines) continue;
    text.append(text.empty() ? "\n    " : ",\n    ").append(note_json(judgement));
  }
  return "[" + text + (text.empty() ? "]" : "\n  ]");
}

std::string result_json(const Judge& judge) {
  const Score score = judge.score();
  std::string text = "{\n  \"rules\": " + json_string(judge.rules().name);
  const auto member = [&](std::string_view key, const auto& value) {
    text += fmt::format(",\n  \"{}\": {}", key, value);
  };
  member("score", score.points);
  member("max_score", score.max_points);
  member("max_combo", score.max_combo);
  member("accuracy", score.accuracy);
  std::string grades;
  for (std::size_t rank = 0; rank < judge.rules().grades.size(); ++rank) {
    grades += fmt::format("{}: {}, ", json_string(judge.rules().grades[rank].name), score.grades[rank]);
  }
  member("grades", fmt::format(R"({{{}"miss": {}}})", grades, score.misses));
  member("early", score.early);
  member("late", score.late);
  member("mean_error_ms", to_milliseconds(score.mean_error));
  member("error_spread_ms", to_milliseconds(score.error_spread));
  member("suggested_offset_ms", milliseconds(suggest_offset(judge).change));
  member("held", score.held);
  member("dropped", score.dropped);
  member("mines_hit", score.mines_hit);
  member("empty_presses", score.empty_presses);
  member("notes", list_json(judge, false));
  member("mines", list_json(judge, true));
  return text + "\n}\n";
}

std::string result_summary(const Judge& judge) {
  const Score score = judge.score();
  std::string text;
  const auto row = [&](std::string_view name, const auto& value) {
    text += fmt::format("{:<13} {}\n", printable(name), value);
  };
  row("Rules", printable(judge.rules().name));
  row("Score", score.points);
  row("Accuracy", fmt::format("{:.2f}%", 100 * score.accuracy));
  row("Max combo", score.max_combo);
  for (std::size_t rank = 0; rank < judge.rules().grades.size(); ++rank) {
    row("  " + judge.rules().grades[rank].name, score.grades[rank]);
  }
  row("  miss", score.misses);
  if (score.held + score.dropped > 0)
    row("Holds", fmt::format("{} held, {} dropped", score.held, score.dropped));
  if (score.mines_hit > 0) row("Mines hit", score.mines_hit);
  if (score.empty_presses > 0) row("Empty presses", score.empty_presses);
  row("Timing", fmt::format("{} early, {} late, mean {:+.1f} ms, spread {:.1f} ms", score.early, score.late,
                            to_milliseconds(score.mean_error), to_milliseconds(score.error_spread)));
  const auto suggestion = suggest_offset(judge);
  row("Offset", suggestion.change ? fmt::format("add {:+.1f} ms", to_milliseconds(*suggestion.change))
                                  : "no suggestion: " + suggestion.refusal);
  return text;
}

std::string run_judge(const JudgeOptions& options) {
  const Rules rules = choose_rules(options.rules);
  if (options.show_rules) return printable_json(write_rules(rules));
  if (options.inputs.empty()) throw Error("a chart and a replay are needed: tactus judge CHART INPUTS");
  const auto chart = std::make_shared<const Chart>(load_chart(options.chart, options.import));
  for (const std::string& warning : chart->warnings) print_warning(options.chart + ": " + warning);
  const Judge judge = judge_replay(chart, rules, load_replay(options.inputs));
  return options.json ? printable_json(result_json(judge)) : result_summary(judge);
}

}  // namespace

void add_judge_command(CLI::App& app) {
  const auto options = std::make_shared<JudgeOptions>();
  std::string names;
  for (const Rules& rules : built_in_rules()) names += rules.name + ", ";
  CLI::App* command =
      &add_command(app, "judge", "Judge a replay against a chart", "song.sm replay.csv --rules stepmania");
  command->add_option("CHART", options->chart, "A chart in any format that Tactus reads");
  command->add_option("INPUTS", options->inputs, "A replay: CSV with the header time,lane,action");
  command->add_option("--rules", options->rules, names + "or a JSON file")
      ->type_name("NAME")
      ->capture_default_str();
  command->add_option("--difficulty", options->import.difficulty, "Which of the file's charts")
      ->type_name("NAME");
  command->add_option("--seed", options->import.seed, "Seed for #RANDOM in BMS")->type_name("N");
  command->add_flag("--json", options->json, "Write the result, and each note's grade, as JSON");
  command->add_flag("--show-rules", options->show_rules,
                    "Write the rule set as a file to start your own from");
  command->callback([options] { print(run_judge(*options)); });
}

}  // namespace tactus::cli
