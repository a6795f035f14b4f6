#include <tactus/replay.hpp>

#include <algorithm>

#include "lib/judge/replay_actions.hpp"
#include "lib/time/text.hpp"

namespace tactus {

std::string write_replay(const Replay& replay) {
  using judging::Action;
  const bool has_values = std::ranges::any_of(replay, [](const ReplayRow& row) {
    return judging::has_target(row.action) || row.action == Action::speed;
  });
  // A replay that 0.1 can judge is written so that 0.1 can read it.
  std::string text =
      std::ranges::any_of(replay, judging::needs_version_2, &ReplayRow::action) ? "version,2\n" : "";
  text += has_values ? "time,lane,action,value\n" : "time,lane,action\n";
  for (const ReplayRow& row : replay) {
    text.append(number_text(to_seconds(row.time))).append(",");
    if (row.action <= Action::release) text += std::to_string(row.lane);
    text.append(",").append(judging::action_names[static_cast<std::size_t>(row.action)]);
    if (has_values) text += ',';
    if (judging::has_target(row.action)) text += number_text(to_seconds(row.to));
    if (row.action == Action::speed) text += number_text(row.speed);
    text += '\n';
  }
  return text;
}

}  // namespace tactus
