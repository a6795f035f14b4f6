#pragma once

#include <tactus/replay.hpp>

#include <array>
#include <string_view>

namespace tactus::judging {

using Action = ReplayRow::Action;

inline constexpr int latest_replay_version = 2;

/// In the order of `ReplayRow::Action`.
inline constexpr std::array<std::string_view, 12> action_names{
    "press",     "release",      "start", "jump", "speed", "stop",
    "seek-keep", "seek-rejudge", "wrap",  "move", "shift", "count-in"};

constexpr bool needs_version_2(Action action) { return action > Action::stop; }
/// Whether a row's `to` is used.
constexpr bool has_target(Action action) { return action == Action::jump || needs_version_2(action); }
constexpr bool is_jump(Action action) { return has_target(action) && action != Action::count_in; }
constexpr bool is_seek(Action action) {
  return action == Action::seek_keep || action == Action::seek_rejudge;
}

}  // namespace tactus::judging
