#include "lib/text/text.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "lib/text/decimal.hpp"

namespace tactus {
namespace {

constexpr char32_t malformed = 0x110000;

struct CodePoint {
  char32_t code = malformed;
  std::size_t bytes = 1;
};

/// Of text that is not empty. A byte that starts no well-formed UTF-8 sequence stands alone.
CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return {lead};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};
  char32_t code = lead & (0x7fU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if ((next & 0xc0) != 0x80) return {};
    code = code << 6 | static_cast<char32_t>(next & 0x3f);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  if (code < least[bytes] || code >= malformed || (code >= 0xd800 && code <= 0xdfff)) return {};
  return {code, bytes};
}

/// C0, DEL and C1; the line and paragraph separators; and all that Unicode lists as Bidi_Control.
bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || code == 0x61c || code == 0x200e || code == 0x200f ||
         (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

template <class Replace>
std::string replace_controls(std::string_view text, Replace replace) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const auto [code, bytes] = first_code_point(text);
    if (code == malformed || is_control(code)) {
      result += replace(code);
    } else {
      result += text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  return result;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
#ifdef _LIBCPP_VERSION
  // Before macOS 26, the system's library has no `from_chars` for a double.
  return read_decimal(text);
#else
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
#endif
}

std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string printable(std::string_view text) {
  return replace_controls(text, [](char32_t) { return "?"; });
}

std::string printable_json(std::string_view json) {
  return replace_controls(json, [](char32_t code) {
    // JSON has these only between its values.
    if (code == '\n' || code == '\t') return std::string(1, static_cast<char>(code));
    if (code == '\r') return std::string(" ");
    if (code == malformed) code = 0xfffd;
    std::string escape = "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) escape += "0123456789abcdef"[(code >> shift) & 0xf];
    return escape;
  });
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = 200;
  if (text.size() <= shown) return "'" + printable(text) + "'";
  while (shown > 0 && (static_cast<unsigned char>(text[shown]) & 0xc0) == 0x80) --shown;  // Not inside UTF-8.
  return "'" + printable(text.substr(0, shown)) + "...'";
}

}  // namespace tactus
