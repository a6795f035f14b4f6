#include "lib/text/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace tactus {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(result, [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; }, '?');
  return result;
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = 200;
  if (text.size() <= shown) return "'" + printable(text) + "'";
  while (shown > 0 && (static_cast<unsigned char>(text[shown]) & 0xc0) == 0x80) --shown;  // Not inside UTF-8.
  return "'" + printable(text.substr(0, shown)) + "...'";
}

}  // namespace tactus
