// Reading a command's arguments. Each function throws an `Error` that names the verb and what it needs.
#pragma once

#include <tactus/command.hpp>
#include <tactus/time.hpp>

#include <optional>
#include <string_view>

namespace tactus {

/// A number from `low` to `high`. `what` describes it, as in "a position in seconds".
double number_argument(const Command& command, std::size_t index, std::string_view what, double low,
                       double high);
/// Any argument, as text.
std::string text_argument(const Command& command, std::size_t index, std::string_view what);
/// `on`, `off`, 1 or 0; `on` when there is no such argument.
bool switch_argument(const Command& command, std::size_t index);

std::string to_text(const Argument& argument);
std::optional<double> to_number(const Argument& argument);

/// A tempo that a user may set: 1 to 1000 BPM.
Bpm checked_bpm(double value);

}  // namespace tactus
