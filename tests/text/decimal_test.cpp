#include "lib/text/decimal.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <random>
#include <string>

#include "tests/support/catch.hpp"

namespace {

/// Bits, so that the sign of zero counts.
std::optional<std::uint64_t> bits_of(std::optional<double> value) {
  return value ? std::optional(std::bit_cast<std::uint64_t>(*value)) : std::nullopt;
}

bool reads_as_from_chars(const std::string& text) {
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool read = fault == std::errc{} && end == text.data() + text.size() && std::isfinite(value);
  return bits_of(tactus::read_decimal(text)) == bits_of(read ? std::optional(value) : std::nullopt);
}

}  // namespace

TEST_CASE("a decimal is read to the same bits as the standard library reads it") {
  for (const char* text : {"",
                           ".",
                           "-0",
                           "5.",
                           ".5",
                           "1e",
                           "1e+",
                           "+1",
                           " 1",
                           "0x10",
                           "inf",
                           "nan",
                           "1,5",
                           "5e-324",
                           "2e-324",
                           "1.7976931348623157e308",
                           "1.8e308",
                           "9007199254740993.0001",
                           "0e99999999999999999999",
                           "1e-99999999999999999999"}) {
    INFO(text);
    CHECK(reads_as_from_chars(text));
  }
  std::mt19937 random(1);
  constexpr std::string_view letters = "00112345678999..eE-+";
  for (int count = 0; count < 50'000; ++count) {
    std::string text(random() % 24, ' ');
    for (char& letter : text) letter = letters[random() % letters.size()];
    if (!reads_as_from_chars(text)) FAIL(text);
  }
}
