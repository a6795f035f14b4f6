#include "daemon/app/config/mend_line.hpp"

#include <algorithm>

#include "lib/import/reading.hpp"

namespace tactus {
namespace {

std::string mended(std::string_view line) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  if (const std::size_t space = line.find(no_break_space); space != std::string_view::npos) {
    return std::string(line).replace(space, no_break_space.size(), " ");
  }
  std::string result;
  if (line.find('\\') != std::string_view::npos) {
    while (!line.empty()) {
      if (take_prefix(line, "\\\\") || take_prefix(line, "\\")) {
        result += '/';
      } else {
        result += line.front();
        line.remove_prefix(1);
      }
    }
    return result;
  }
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) return std::string(line);
  const std::string_view value = trimmed(line.substr(equals + 1, line.find('#') - equals - 1));
  const std::size_t comma = value.find(',');
  // 1,000 could be a thousand.
  const bool is_decimal = comma != std::string_view::npos && value.size() - comma != 4 &&
                          !value.ends_with(',') && importing::parse_decimal(value);
  if (!is_decimal && !is_one_of(value, {"true", "false"})) return std::string(line);
  result = lower_case(value);
  std::ranges::replace(result, ',', '.');
  return std::string(line).replace(value.data() - line.data(), value.size(), result);
}

}  // namespace

bool mend_line(std::string& text, std::size_t number) {
  std::string_view rest = text;
  std::string_view line;
  for (std::size_t i = 0; i < number && !rest.empty(); ++i) line = take_until(rest, '\n');
  const std::string better = mended(line);
  if (better == line) return false;
  text.replace(line.data() - text.data(), line.size(), better);
  return true;
}

std::string with_backslashes(std::string_view path) {
  constexpr std::string_view controls = "\b\t\n\f\r";
  constexpr std::string_view letters = "btnfr";
  std::string result;
  for (const char letter : path) {
    const std::size_t control = controls.find(letter);
    result += control == std::string_view::npos ? std::string{letter} : std::string{'\\', letters[control]};
  }
  return result;
}

}  // namespace tactus
