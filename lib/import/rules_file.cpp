// A rule set as JSON. Times are in milliseconds.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "lib/import/encoding.hpp"
#include "lib/import/formats.hpp"
#include "lib/import/json.hpp"
#include "lib/judge/rules_check.hpp"

namespace tactus {
namespace {

using namespace importing;

constexpr std::array<std::string_view, 4> pick_names{"nearest", "nearest-later", "earliest", "combo"};
constexpr std::array<std::string_view, 3> hold_names{"release", "release-or-keep", "keep"};

struct TimeKey {
  std::string_view key;
  Duration Rules::* field;
};
constexpr std::array<TimeKey, 4> time_keys{{{"let_go", &Rules::let_go},
                                            {"roll_gap", &Rules::roll_gap},
                                            {"mine_window", &Rules::mine_window},
                                            {"empty_window", &Rules::empty_window}}};
struct ScoreKey {
  std::string_view key;
  int Rules::* field;
};
constexpr std::array<ScoreKey, 3> score_keys{{{"miss_score", &Rules::miss_score},
                                              {"held_score", &Rules::held_score},
                                              {"mine_score", &Rules::mine_score}}};
struct FlagKey {
  std::string_view key;
  bool Rules::* field;
};
constexpr std::array<FlagKey, 2> flag_keys{
    {{"scaled", &Rules::scaled}, {"grades_drops", &Rules::grades_drops}}};

/// A mistyped key would change the scores without a word.
void allow_only(const Json& object, std::initializer_list<std::string_view> keys) {
  object.each_member([&](const Json& member) {
    if (!is_one_of(member.key(), keys)) throw Error("unknown key " + in_quotes(member.key()));
  });
}

Duration read_time(const Json& value) {
  const double milliseconds = value.number();
  if (milliseconds < 0 || milliseconds > 5000)
    throw LineError(value.line(), in_quotes(value.key()) + " must be from 0 to 5000 ms");
  return from_milliseconds(milliseconds);
}

int read_score(const Json& value) { return static_cast<int>(value.whole(-1'000'000, 1'000'000)); }

bool read_flag(const Json& object, std::string_view key, bool usual) {
  const auto value = object.find(key);
  return value ? value->flag() : usual;
}

Window read_window(const Json& value) {
  if (value.kind() != Json::Kind::object) return {read_time(value), read_time(value)};
  allow_only(value, {"early", "late", "narrowing", "fixed"});
  const auto narrowing = value.find("narrowing");
  return {read_time(value.at("early")), read_time(value.at("late")),
          narrowing ? read_time(*narrowing) : Duration{}, read_flag(value, "fixed", false)};
}

Grade read_grade(const Json& item) {
  allow_only(item, {"name", "window", "release", "score", "keeps_combo", "accuracy_score"});
  const auto accuracy_score = item.find("accuracy_score");
  return {item.at("name").text(),
          read_window(item.at("window")),
          read_window(item.find("release").value_or(item.at("window"))),
          read_score(item.at("score")),
          read_flag(item, "keeps_combo", true),
          accuracy_score ? std::optional{read_score(*accuracy_score)} : std::nullopt};
}

StyleRules read_style(const Json& item) {
  allow_only(item, {"style", "lanes", "windows", "releases", "rank_scales", "empty_breaks_combo"});
  StyleRules style{.style = item.at("style").text(),
                   .empty_breaks_combo = read_flag(item, "empty_breaks_combo", false)};
  item.each("lanes", [&](const Json& lane) {
    style.lanes.push_back(static_cast<int>(lane.whole(0, Chart::max_lanes - 1)));
  });
  item.at("windows").each([&](const Json& window) { style.press.push_back(read_window(window)); });
  item.find("releases").value_or(item.at("windows")).each([&](const Json& window) {
    style.release.push_back(read_window(window));
  });
  item.each("rank_scales", [&](const Json& scale) { style.rank_scales.push_back(scale.number()); });
  return style;
}

template <class Choice, std::size_t Count>
Choice read_choice(const Json& value, const std::array<std::string_view, Count>& names) {
  std::string known;
  for (std::size_t i = 0; i < Count; ++i) {
    if (same_word(stripped(value.text()), names[i])) return static_cast<Choice>(i);
    known.append(i > 0 ? ", " : "").append(names[i]);
  }
  throw LineError(value.line(), in_quotes(value.key()) + " must be one of " + known);
}

std::string window_text(const Window& window) {
  if (window == Window{window.early, window.early}) return number_text(to_milliseconds(window.early));
  return fmt::format(R"({{"early": {}, "late": {}, "narrowing": {}{}}})", to_milliseconds(window.early),
                     to_milliseconds(window.late), to_milliseconds(window.narrowing),
                     window.fixed ? R"(, "fixed": true)" : "");
}

std::string grade_text(const Grade& grade) {
  return fmt::format(
      R"({{"name": {}, "window": {}, "release": {}, "score": {}, "keeps_combo": {}{}}})",
      json_string(grade.name), window_text(grade.press), window_text(grade.release), grade.score,
      grade.keeps_combo,
      grade.accuracy_score ? fmt::format(R"(, "accuracy_score": {})", *grade.accuracy_score) : "");
}

template <class Item>
std::string joined(const std::vector<Item>& items, std::string (*text_of)(const Item&),
                   std::string_view between) {
  std::string text;
  for (const Item& item : items) text.append(text.empty() ? "" : between).append(text_of(item));
  return text;
}

std::string style_text(const StyleRules& style) {
  return fmt::format(R"({{"style": {}, "lanes": [{}], "windows": [{}], "releases": [{}], )"
                     R"("rank_scales": [{}], "empty_breaks_combo": {}}})",
                     json_string(style.style), fmt::join(style.lanes, ", "),
                     joined(style.press, window_text, ", "), joined(style.release, window_text, ", "),
                     fmt::join(style.rank_scales, ", "), style.empty_breaks_combo);
}

}  // namespace

Rules importing::read_rules(std::string_view bytes) {
  const JsonDocument document(decode_text(bytes));
  const Json root = document.root();
  check_version(root);
  allow_only(root, {"version", "name", "base", "grades", "miss_window", "pick", "holds", "scaled", "let_go",
                    "roll_gap", "mine_window", "empty_window", "miss_score", "held_score", "mine_score",
                    "grades_drops", "styles"});
  Rules rules;
  const auto base = root.find("base");
  if (base) rules = on_line(base->line(), [&] { return rules_named(stripped(base->text())); });
  const auto name = root.find("name");
  rules.name = name ? name->text() : "custom";
  if (!base || root.find("grades")) {
    rules.grades.clear();
    rules.styles.clear();
    root.at("grades").each([&](const Json& item) {
      rules.grades.push_back(read_grade(item));
      check(rules);
    });
  }
  if (const auto styles = root.find("styles")) {
    rules.styles.clear();
    styles->each([&](const Json& item) {
      rules.styles.push_back(read_style(item));
      check(rules);
    });
  }
  if (const auto value = root.find("miss_window")) rules.miss_window = read_window(*value);
  if (const auto value = root.find("pick")) rules.pick = read_choice<Rules::Pick>(*value, pick_names);
  if (const auto value = root.find("holds")) rules.holds = read_choice<Rules::Holds>(*value, hold_names);
  for (const auto& [key, field] : flag_keys) rules.*field = read_flag(root, key, rules.*field);
  for (const auto& [key, field] : time_keys) {
    if (const auto value = root.find(key)) rules.*field = read_time(*value);
  }
  for (const auto& [key, field] : score_keys) {
    if (const auto value = root.find(key)) rules.*field = read_score(*value);
  }
  check(rules);
  return rules;
}

Rules load_rules(const std::filesystem::path& path) { return with_file(path, read_rules); }

std::string write_rules(const Rules& rules) {
  std::string text = "{\n  \"version\": 1";
  const auto member = [&](std::string_view key, const auto& value) {
    text += fmt::format(",\n  \"{}\": {}", key, value);
  };
  member("name", json_string(rules.name));
  member("grades", "[\n    " + joined(rules.grades, grade_text, ",\n    ") + "\n  ]");
  member("miss_window", window_text(rules.miss_window));
  member("pick", json_string(pick_names[static_cast<std::size_t>(rules.pick)]));
  member("holds", json_string(hold_names[static_cast<std::size_t>(rules.holds)]));
  for (const auto& [key, field] : time_keys) member(key, to_milliseconds(rules.*field));
  for (const auto& [key, field] : score_keys) member(key, rules.*field);
  for (const auto& [key, field] : flag_keys) member(key, rules.*field);
  if (!rules.styles.empty())
    member("styles", "[\n    " + joined(rules.styles, style_text, ",\n    ") + "\n  ]");
  return text + "\n}\n";
}

}  // namespace tactus
