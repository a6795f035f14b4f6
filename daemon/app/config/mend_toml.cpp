#include "daemon/app/config/mend_toml.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "lib/import/reading.hpp"

namespace tactus {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// `text` is part of one line, with no string or comment in it.
std::string mend_bare(std::string text) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  for (std::size_t at = text.find(no_break_space); at != nowhere; at = text.find(no_break_space, at)) {
    text.replace(at, no_break_space.size(), "  ");
  }
  const std::size_t equals = text.find('=');
  if (equals == nowhere) return text;
  std::string value = lower_case(trimmed(std::string_view(text).substr(equals + 1)));
  const std::size_t comma = value.find(',');
  // 1,000 could be a thousand.
  const bool is_decimal = comma != nowhere && value.size() - comma != 4 && !value.ends_with(',') &&
                          importing::parse_decimal(value);
  if (!is_decimal && !is_one_of(value, {"true", "false"})) return text;
  std::ranges::replace(value, ',', '.');
  return text.substr(0, equals + 1) + value;
}

/// The string that `text` starts with, in its quotes. With `escapes`, a quote after a backslash is part of
/// it.
std::string_view first_string(std::string_view text, bool escapes) {
  const std::string three(3, text.front());
  const std::string quotes = text.starts_with(three) ? three : three.substr(2);
  for (std::size_t i = quotes.size(); i < text.size(); ++i) {
    if (text[i] == '\n' && quotes != three) return text.substr(0, i);
    if (text.substr(i).starts_with(quotes)) {
      // Three quotes may follow quotes of the string's own.
      return text.substr(0, quotes == three ? text.find_first_not_of(text.front(), i) : i + 1);
    }
    if (escapes && text[i] == '\\') ++i;
  }
  return text;
}

/// Whether `text` starts with a string that TOML takes, and that ends where a value can. The first of
/// `["a\", "b\"]` does not.
bool starts_with_sound_string(std::string_view text) {
  const std::string_view string = first_string(text, true);
  if (string.find('\\') == nowhere) return true;
  const std::size_t next = text.find_first_not_of(" \t\xc2\xa0", string.size());
  if (next != nowhere && std::string_view(",]}=#\n").find(text[next]) == nowhere) return false;
  try {
    return !toml::parse("value = " + std::string(string)).empty();
  } catch (const toml::parse_error&) {
    return false;
  }
}

}  // namespace

std::string mend_toml(std::string_view text) {
  std::string result;
  while (true) {
    const std::string_view bare = text.substr(0, text.find_first_of("\"'#\n\\"));
    result += mend_bare(std::string(bare));
    text.remove_prefix(bare.size());
    // Nothing mends a backslash outside a string.
    if (text.empty() || text.front() == '\\') return result.append(text);
    const bool is_string = text.front() == '"' || text.front() == '\'';
    const bool as_typed = text.front() == '"' && !starts_with_sound_string(text);
    const std::string_view piece = is_string ? first_string(text, text.front() == '"' && !as_typed)
                                             : text.substr(0, std::max<std::size_t>(text.find('\n'), 1));
    for (const char letter : piece) result.append(as_typed && letter == '\\' ? 2 : 1, letter);
    text.remove_prefix(piece.size());
  }
}

std::string with_backslashes(std::string_view path) {
  constexpr std::string_view controls = "\b\t\n\f\r";
  constexpr std::string_view letters = "btnfr";
  // Of `\\nas\tracks`, TOML also halves the start.
  std::string result = path.starts_with('\\') && path.find_first_of(controls) != nowhere ? "\\" : "";
  for (const char letter : path) {
    const std::size_t control = controls.find(letter);
    result += control == std::string_view::npos ? std::string{letter} : std::string{'\\', letters[control]};
  }
  return result;
}

}  // namespace tactus
