// A rule set as JSON. Times are in milliseconds.
#include <fmt/core.h>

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

Window read_window(const Json& value) {
  if (value.kind() != Json::Kind::object) return {read_time(value), read_time(value)};
  allow_only(value, {"early", "late", "narrowing"});
  const auto narrowing = value.find("narrowing");
  return {read_time(value.at("early")), read_time(value.at("late")),
          narrowing ? read_time(*narrowing) : Duration{}};
}

Grade read_grade(const Json& item) {
  allow_only(item, {"name", "window", "release", "score", "keeps_combo"});
  const auto keeps_combo = item.find("keeps_combo");
  return {item.at("name").text(), read_window(item.at("window")),
          read_window(item.find("release").value_or(item.at("window"))), read_score(item.at("score")),
          !keeps_combo || keeps_combo->flag()};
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
  if (window.early == window.late && window.narrowing == Duration{})
    return number_text(to_milliseconds(window.early));
  return fmt::format(R"({{"early": {}, "late": {}, "narrowing": {}}})", to_milliseconds(window.early),
                     to_milliseconds(window.late), to_milliseconds(window.narrowing));
}

}  // namespace

Rules importing::read_rules(std::string_view bytes) {
  const JsonDocument document(decode_text(bytes));
  const Json root = document.root();
  check_version(root);
  allow_only(root, {"version", "name", "base", "grades", "miss_window", "pick", "holds", "scaled", "let_go",
                    "roll_gap", "mine_window", "empty_window", "miss_score", "held_score", "mine_score"});
  Rules rules;
  const auto base = root.find("base");
  if (base) rules = on_line(base->line(), [&] { return rules_named(stripped(base->text())); });
  const auto name = root.find("name");
  rules.name = name ? name->text() : "custom";
  if (!base || root.find("grades")) {
    rules.grades.clear();
    root.at("grades").each([&](const Json& item) {
      rules.grades.push_back(read_grade(item));
      check(rules);
    });
  }
  if (const auto value = root.find("miss_window")) rules.miss_window = read_window(*value);
  if (const auto value = root.find("pick")) rules.pick = read_choice<Rules::Pick>(*value, pick_names);
  if (const auto value = root.find("holds")) rules.holds = read_choice<Rules::Holds>(*value, hold_names);
  if (const auto value = root.find("scaled")) rules.scaled = value->flag();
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
  std::string text =
      fmt::format("{{\n  \"version\": 1,\n  \"name\": {},\n  \"grades\": [", json_string(rules.name));
  for (const Grade& grade : rules.grades) {
    text += &grade == rules.grades.data() ? "\n    " : ",\n    ";
    text += fmt::format(R"({{"name": {}, "window": {}, "release": {}, "score": {}, "keeps_combo": {}}})",
                        json_string(grade.name), window_text(grade.press), window_text(grade.release),
                        grade.score, grade.keeps_combo);
  }
  text += "\n  ]";
  const auto member = [&](std::string_view key, const auto& value) {
    text += fmt::format(",\n  \"{}\": {}", key, value);
  };
  member("miss_window", window_text(rules.miss_window));
  member("pick", json_string(pick_names[static_cast<std::size_t>(rules.pick)]));
  member("holds", json_string(hold_names[static_cast<std::size_t>(rules.holds)]));
  for (const auto& [key, field] : time_keys) member(key, to_milliseconds(rules.*field));
  for (const auto& [key, field] : score_keys) member(key, rules.*field);
  member("scaled", rules.scaled);
  return text + "\n}\n";
}

}  // namespace tactus
