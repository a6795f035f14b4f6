#pragma once

#include <array>
#include <string_view>

namespace tactus::judging {

/// In the order of `ReplayRow::Action`.
inline constexpr std::array<std::string_view, 6> action_names{"press", "release", "start",
                                                              "jump",  "speed",   "stop"};

}  // namespace tactus::judging
