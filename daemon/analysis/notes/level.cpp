#include "daemon/analysis/notes/level.hpp"

#include <tactus/error.hpp>

#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus::charting {

using std::chrono::milliseconds;

constexpr std::array<Level, 3> levels{{
    {"easy", 1.8, 0.5, 0.35, 0, false, milliseconds{280}, milliseconds{280}, milliseconds{400}},
    {"normal", 3.4, 0.75, 0.6, 1, true, milliseconds{150}, milliseconds{150}, milliseconds{230}},
    {"hard", 6, 1, 0.75, 2, true, milliseconds{75}, milliseconds{110}, milliseconds{160}},
}};

const Level& level_named(std::string_view name) {
  for (const Level& level : levels) {
    if (same_word(level.name, name)) return level;
  }
  throw Error("there is no level " + in_quotes(name) + ": the levels are easy, normal and hard");
}

}  // namespace tactus::charting
