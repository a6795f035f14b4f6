// Numbers as people type them, whatever the locale, and people's text inside messages.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tactus {

std::string_view trimmed(std::string_view text);

/// A finite decimal number and nothing else, but for spaces around it.
std::optional<double> parse_number(std::string_view text);
/// The shortest text that reads back as `value`.
std::string number_text(double value);

/// `text` with a `?` for each control character, direction control and byte that is not UTF-8, so that it
/// stays one line and can neither steer a terminal nor reorder what it shows.
std::string printable(std::string_view text);
/// Valid JSON with those characters escaped. It has the same value, and keeps its lines.
std::string printable_json(std::string_view json);
/// A user's text for an error message: printable, shortened and in quotes.
std::string in_quotes(std::string_view text);

}  // namespace tactus
