// How a game judges: a rule set is a table of windows and scores.
#pragma once

#include <tactus/chart.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace tactus {

/// How far from a note an input may be, in real time. Both ends are inside.
struct Window {
  Duration early{};
  Duration late{};
  Duration narrowing{};  ///< Taken off both ends for each point of the chart's overall difficulty.
  friend bool operator==(const Window&, const Window&) = default;
};

struct Grade {
  std::string name;
  Window press;
  Window release;  ///< At the end of a hold.
  int score = 0;
  bool keeps_combo = true;
  friend bool operator==(const Grade&, const Grade&) = default;
};

struct Rules {
  static constexpr std::size_t max_grades = 8;

  /// Which note of its lane a press takes, of those whose windows it is in.
  enum class Pick : std::uint8_t {
    nearest,        ///< A tie goes to the earlier.
    nearest_later,  ///< A tie goes to the later.
    earliest,       ///< Until the next note's time.
    combo,          ///< The earliest, unless that would break the combo and the next would keep it.
  };
  enum class Holds : std::uint8_t {
    release,          ///< Graded by the worse of head and release. Kept down past the windows: a miss.
    release_or_keep,  ///< The same, but kept down to its end it has the head's grade.
    keep,             ///< Graded by the head, and worth `held_score` more if kept down to its end.
  };

  std::string name;
  std::vector<Grade> grades;  ///< Best first, without `miss`.
  Window miss_window;         ///< A press in here that earns no grade spends the note as a miss.
  int miss_score = 0;
  Pick pick = Pick::nearest;
  Holds holds = Holds::release;
  Duration let_go{};  ///< With `Holds::keep`, how long the key may be up.
  int held_score = 0;
  Duration roll_gap = std::chrono::milliseconds{500};  ///< The longest time between a roll's presses.
  Duration mine_window{};  ///< A mine goes off on a press this near, or under a key that is down.
  int mine_score = 0;
  Duration empty_window{};  ///< A press this far before a note, too early to take it, is counted as empty.
  bool scaled = false;      ///< Whether the chart's `window_scale` applies.
  friend bool operator==(const Rules&, const Rules&) = default;
};

/// `classic`, `simple`, `stepmania`, `itg`, `osu-mania` and `beatoraja`.
const std::vector<Rules>& built_in_rules();
/// One of them, in any letter case. Throws `Error`.
const Rules& rules_named(std::string_view name);

}  // namespace tactus
