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

/// `text` with control characters replaced, so that it stays one line and cannot steer a terminal.
std::string printable(std::string_view text);
/// A user's text for an error message: printable, shortened and in quotes.
std::string in_quotes(std::string_view text);

}  // namespace tactus
