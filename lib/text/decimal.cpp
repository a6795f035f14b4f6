#include "lib/text/decimal.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

namespace tactus {
namespace {

bool take_one_of(std::string_view& text, std::string_view letters) {
  if (text.empty() || letters.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<std::int64_t> take_exponent(std::string_view& text) {
  if (!take_one_of(text, "eE")) return 0;
  const bool negative = text.starts_with('-');
  take_one_of(text, "+-");
  const std::string_view digits = take_digits(text);
  if (digits.empty()) return std::nullopt;
  constexpr std::int64_t beyond_any_text = std::int64_t{1} << 48;
  std::int64_t exponent = 0;
  for (const char digit : digits) exponent = std::min(exponent * 10 + (digit - '0'), beyond_any_text);
  return negative ? -exponent : exponent;
}

}  // namespace

std::optional<double> read_decimal(std::string_view text) {
  const bool negative = take_one_of(text, "-");
  std::string digits(take_digits(text));
  const std::string_view fraction = take_one_of(text, ".") ? take_digits(text) : "";
  digits += fraction;
  const auto exponent = take_exponent(text);
  if (digits.empty() || !exponent || !text.empty()) return std::nullopt;
  // Without a point, the number reads the same in whatever locale a game has set.
  const double value =
      std::strtod((digits + 'e' + std::to_string(*exponent - std::ssize(fraction))).c_str(), nullptr);
  const bool too_small = value == 0 && digits.find_first_not_of('0') != std::string::npos;
  if (too_small || !std::isfinite(value)) return std::nullopt;
  return negative ? -value : value;
}

}  // namespace tactus
