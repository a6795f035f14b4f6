// Replays: CSV with the header `time,lane,action`, and a `value` column for jumps and speeds.
#include <algorithm>

#include "lib/import/encoding.hpp"
#include "lib/import/formats.hpp"
#include "lib/import/reading.hpp"
#include "lib/import/table.hpp"
#include "lib/judge/replay_actions.hpp"
#include "lib/text/version.hpp"

namespace tactus {
namespace importing {
namespace {

using Action = ReplayRow::Action;

constexpr std::size_t max_inputs = 8'000'000;
constexpr std::size_t max_turns = 100'000;
constexpr std::size_t no_column = Table::max_columns;

struct ReplayColumns {
  std::size_t time = 0;
  std::size_t lane = 1;
  std::size_t action = 2;
  std::size_t value = 3;
  Row header;
};

std::optional<Action> action_named(std::string_view text) {
  const auto* name =
      std::ranges::find_if(judging::action_names, [&](std::string_view one) { return same_word(one, text); });
  if (name == judging::action_names.end()) return std::nullopt;
  return static_cast<Action>(name - judging::action_names.begin());
}

/// Leaves `table` before the first input, past any title rows and the header.
ReplayColumns find_columns(Table& table) {
  Row row;
  for (Table ahead = table; ahead.next(row); table = ahead) {
    if (const auto version = parse_number(row.cell(1)); version && same_word(row.cell(0), "version")) {
      on_line(row.line, [&] { check_version(*version, judging::latest_replay_version); });
    }
    const auto time = row.column_of({"time"});
    const auto lane = row.column_of({"lane"});
    const auto action = row.column_of({"action"});
    if (time && lane && action) {
      if (lower_case(row.cell(*time)).find("ms") != std::string::npos) {
        throw LineError(row.line, "times must be in seconds, not " + in_quotes(row.cell(*time)));
      }
      table = ahead;
      return {*time, *lane, *action, row.column_of({"value"}).value_or(no_column), row};
    }
    if (std::ranges::any_of(row.cells,
                            [](std::string_view cell) { return action_named(cell) == Action::press; })) {
      throw LineError(row.line, "the header time,lane,action must come before the first input");
    }
  }
  throw Error("not a replay: it has no header time,lane,action");
}

ReplayRow read_row(const Row& row, const ReplayColumns& columns) {
  const auto action = action_named(row.cell(columns.action));
  if (!action) {
    const bool split = row.cells.size() > columns.header.cells.size();
    throw Error("the action must be press or release, not " + in_quotes(row.cell(columns.action)) +
                (split ? "; put a time with a decimal comma in quotes" : ""));
  }
  ReplayRow result{.time = checked_position(decimal(row.cell(columns.time), "the time")), .action = *action};
  if (*action <= Action::release) {
    result.lane = static_cast<int>(whole(row.cell(columns.lane), "the lane", 0, Chart::max_lanes - 1));
  } else if (judging::has_target(*action)) {
    const char* what = judging::is_jump(*action) ? "the value of a jump" : "the value of a count-in";
    result.to = checked_position(decimal(row.cell(columns.value), what));
  } else if (*action == Action::speed) {
    result.speed = decimal(row.cell(columns.value), "the value of a speed");
    if (result.speed < 0.01 || result.speed > 100) throw Error("a speed must be from 0.01 to 100");
  }
  return result;
}

}  // namespace

Replay read_replay(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  Table table(text);
  const ReplayColumns columns = find_columns(table);
  Replay replay;
  std::size_t turns = 0;
  for (Row row; table.next(row);) {
    if (row.cells == columns.header.cells) continue;
    on_line(row.line, [&] {
      const ReplayRow next = read_row(row, columns);
      check_room(replay.size(), max_inputs, "rows");
      if (next.action > Action::release) check_room(turns++, max_turns, "jumps and changes of speed");
      if (next.action == Action::start && !replay.empty()) throw Error("a start must be the first row");
      if (!replay.empty() && replay.back().action == Action::stop) throw Error("no row may follow a stop");
      replay.push_back(next);
    });
  }
  return replay;
}

}  // namespace importing

Replay load_replay(const std::filesystem::path& path) {
  return importing::with_file(path, importing::read_replay);
}

}  // namespace tactus
