#include "lib/time/text.hpp"

#include <tactus/error.hpp>

#include <numeric>

#include "lib/time/grid.hpp"

namespace tactus {
namespace {

constexpr double largest_term = 1e6;

std::optional<std::int64_t> parse_term(std::string_view text) {
  const auto value = parse_number(text);
  if (!value || *value != std::floor(*value) || std::abs(*value) > largest_term) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

std::optional<Fraction> parse_ratio(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  const auto above = parse_term(text.substr(0, slash));
  const auto below = parse_term(text.substr(slash + 1));
  if (!above || !below) return std::nullopt;
  return Fraction{*above, *below};
}

}  // namespace

Fraction parse_fraction(std::string_view text) {
  std::optional<Fraction> fraction = parse_ratio(text);
  if (const auto value = parse_number(text); value && std::abs(*value) <= largest_term) {
    fraction = Fraction{std::llround(*value * largest_term), static_cast<std::int64_t>(largest_term)};
  }
  if (!fraction || fraction->numerator <= 0 || fraction->denominator <= 0) {
    throw Error(in_quotes(text) + " is not a number above zero, like 2 or 1/3");
  }
  const std::int64_t common = std::gcd(fraction->numerator, fraction->denominator);
  return {fraction->numerator / common, fraction->denominator / common};
}

Meter parse_meter(std::string_view text) {
  const auto ratio = parse_ratio(text);
  if (!ratio) throw Error(in_quotes(text) + " is not a metre, like 3/4");
  const Meter meter{static_cast<int>(ratio->numerator), static_cast<int>(ratio->denominator)};
  grid::check(meter);
  return meter;
}

std::string to_string(Meter meter) { return std::to_string(meter.beats) + "/" + std::to_string(meter.unit); }

std::string to_string(Fraction fraction) {
  const std::string above = std::to_string(fraction.numerator);
  return fraction.denominator == 1 ? above : above + "/" + std::to_string(fraction.denominator);
}

}  // namespace tactus
