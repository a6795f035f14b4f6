// Rule sets, and the text of a replay.
#include <tactus/judge.hpp>

#include <algorithm>

#include "lib/judge/replay_actions.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/values.hpp"

namespace tactus::test {
namespace {

Json window_row(const Window& window) {
  return {window.early.count(), window.late.count(), window.narrowing.count(), window.fixed};
}

Json window_rows(const std::vector<Window>& windows) {
  Json rows = Json::array();
  for (const Window& window : windows) rows.push_back(window_row(window));
  return rows;
}

Json table_of(const Rules& rules) {
  constexpr std::array picks{"nearest", "nearest-later", "earliest", "combo"};
  constexpr std::array holds{"release", "release-or-keep", "keep"};
  Json grades = Json::array();
  for (const Grade& grade : rules.grades) {
    grades.push_back({grade.name, window_row(grade.press), window_row(grade.release), grade.score,
                      grade.accuracy_score.value_or(grade.score), grade.keeps_combo});
  }
  Json styles = Json::array();
  for (const StyleRules& style : rules.styles) {
    styles.push_back({style.style, style.lanes, window_rows(style.press), window_rows(style.release),
                      style.rank_scales, style.empty_breaks_combo});
  }
  return {{"name", rules.name},
          {"grades", grades},
          {"miss_window", window_row(rules.miss_window)},
          {"miss_score", rules.miss_score},
          {"pick", picks.at(static_cast<std::size_t>(rules.pick))},
          {"holds", holds.at(static_cast<std::size_t>(rules.holds))},
          {"let_go", rules.let_go.count()},
          {"held_score", rules.held_score},
          {"roll_gap", rules.roll_gap.count()},
          {"mine_window", rules.mine_window.count()},
          {"mine_score", rules.mine_score},
          {"empty_window", rules.empty_window.count()},
          {"scaled", rules.scaled},
          {"grades_drops", rules.grades_drops},
          {"styles", styles}};
}

Rules rules_of(const Json& vector) {
  Rules rules = rules_named(vector.at("rules").get<std::string>());
  if (vector.contains("grades")) rules.grades.clear();
  for (const Json& row : list_at(vector, "grades")) {
    const Window window{from_seconds(row.at(1)), from_seconds(row.at(2)), from_seconds(row.at(3))};
    rules.grades.push_back({row.at(0), window, window});
  }
  return rules;
}

void run_rules(Json& vector) {
  try {
    const Judge judge(nullptr, rules_of(vector));
    expect(vector, "table", table_of(judge.rules()));
    vector.erase("refused");
  } catch (const Error& error) {
    expect(vector, "refused", error.what());
    vector.erase("table");
  }
}

void run_replay(Json& vector) {
  Replay replay;
  for (const Json& row : vector.at("rows")) {
    const auto& names = judging::action_names;
    const auto action = std::ranges::find(names, row.at(1).get<std::string>()) - names.begin();
    REQUIRE(action < std::ssize(names));
    const double value = row.size() > 2 ? row[2].get<double>() : 0;
    replay.push_back({at_seconds(row.at(0)), static_cast<int>(value), static_cast<ReplayRow::Action>(action),
                      at_seconds(value), value});
  }
  expect(vector, "text", write_replay(replay));
}

TEST_CASE("the rule sets' vectors") { check_vectors("rules", run_rules); }
TEST_CASE("the replays' vectors") { check_vectors("replays", run_replay); }

}  // namespace
}  // namespace tactus::test
