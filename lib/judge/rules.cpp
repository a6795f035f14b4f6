#include <tactus/error.hpp>
#include <tactus/rules.hpp>

#include <algorithm>

#include "lib/judge/rules_check.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

Duration ms(double milliseconds) { return from_milliseconds(milliseconds); }

Window within(double milliseconds, double narrowing = 0) {
  return {ms(milliseconds), ms(milliseconds), ms(narrowing)};
}

Grade grade(const char* name, double window, int score, bool keeps_combo = true) {
  return {name, within(window), within(window), score, keeps_combo};
}

Grade mania_grade(const char* name, double window, double narrowing, int score) {
  return {name, within(window, narrowing), within(window * 1.5, narrowing * 1.5), score};
}

std::vector<Rules> make_rules() {
  const Window beatoraja_bad{ms(220), ms(280)};
  return {
      {.name = "classic",
       .grades = {grade("perfect", 34, 1000), grade("great", 64, 500), grade("good", 90, 100)},
       .miss_window = within(134)},
      {.name = "simple", .grades = {grade("great", 41.7, 3), grade("good", 83.3, 2), grade("bad", 166.7, 1)}},
      {.name = "stepmania",
       .grades = {grade("marvelous", 22.5, 3), grade("perfect", 45, 2), grade("great", 90, 1),
                  grade("good", 135, 0, false), grade("boo", 180, 0, false)},
       .pick = Rules::Pick::nearest_later,
       .holds = Rules::Holds::keep,
       .let_go = ms(250),
       .held_score = 3,
       .mine_window = ms(90),
       .mine_score = -2},
      {.name = "itg",
       .grades = {grade("fantastic", 23, 5), grade("excellent", 44.5, 4), grade("great", 103.5, 2),
                  grade("decent", 136.5, 0, false), grade("way-off", 181.5, -6, false)},
       .miss_score = -12,
       .pick = Rules::Pick::nearest_later,
       .holds = Rules::Holds::keep,
       .let_go = ms(321.5),
       .held_score = 5,
       .roll_gap = ms(351.5),
       .mine_window = ms(71.5),
       .mine_score = -6},
      {.name = "osu-mania",
       .grades = {mania_grade("perfect", 16, 0, 320), mania_grade("great", 64, 3, 300),
                  mania_grade("good", 97, 3, 200), mania_grade("ok", 127, 3, 100),
                  mania_grade("meh", 151, 3, 50)},
       .miss_window = within(188, 3),
       .pick = Rules::Pick::earliest},
      {.name = "beatoraja",
       .grades = {{"pgreat", within(20), within(120), 2},
                  {"great", within(60), within(160), 1},
                  {"good", within(150), within(200), 0},
                  {"bad", beatoraja_bad, beatoraja_bad, 0, false}},
       .pick = Rules::Pick::combo,
       .empty_window = ms(500),
       .scaled = true},
  };
}

void check_time(Duration time, const std::string& what) {
  if (time < Duration{} || time > std::chrono::seconds{5}) throw Error(what + " must be from 0 to 5000 ms");
}

void check_window(const Window& window, const Window& inner, const std::string& what) {
  for (const Duration time : {window.early, window.late, window.narrowing}) check_time(time, what);
  if (window.narrowing * 10 > std::min(window.early, window.late)) {
    throw Error(what + " narrows to nothing before overall difficulty 10");
  }
  if (window.early < inner.early || window.late < inner.late) {
    throw Error(what + " is narrower than that of a better grade; list the best grade first");
  }
}

}  // namespace

const std::vector<Rules>& built_in_rules() {
  static const std::vector<Rules> rules = make_rules();
  return rules;
}

const Rules& rules_named(std::string_view name) {
  std::string known;
  for (const Rules& rules : built_in_rules()) {
    if (same_word(name, rules.name)) return rules;
    known += (known.empty() ? "" : ", ") + rules.name;
  }
  throw Error("no rule set is called " + in_quotes(name) + "; there are " + known);
}

void check(const Rules& rules) {
  if (rules.grades.empty() || rules.grades.size() > Rules::max_grades) {
    throw Error("a rule set needs from 1 to " + std::to_string(Rules::max_grades) + " grades");
  }
  const Grade none;
  const Grade* better = &none;
  for (const Grade& grade : rules.grades) {
    if (grade.name.empty() || grade.name == "miss" ||
        std::ranges::count(rules.grades, grade.name, &Grade::name) > 1) {
      throw Error("each grade needs a name of its own, other than 'miss', not " + in_quotes(grade.name));
    }
    check_window(grade.press, better->press, "the window of " + in_quotes(grade.name));
    check_window(grade.release, better->release, "the release window of " + in_quotes(grade.name));
    better = &grade;
  }
  check_window(rules.miss_window, {}, "the miss window");
  check_time(rules.let_go, "let_go");
  check_time(rules.roll_gap, "roll_gap");
  check_time(rules.mine_window, "mine_window");
  check_time(rules.empty_window, "empty_window");
}

}  // namespace tactus
