#include "lib/time/text.hpp"

#include <tactus/error.hpp>

#include "tests/support/catch.hpp"

using namespace tactus;

TEST_CASE("numbers, fractions and metres are read as people type them") {
  CHECK(parse_number(" +1.5\r") == 1.5);
  for (const char* text : {"", "1,5", "1 2", "nan", "inf", "1e999", "+-1"}) CHECK(!parse_number(text));
  CHECK(parse_fraction("2/6") == Fraction{1, 3});
  CHECK(parse_fraction("0.25") == Fraction{1, 4});
  for (const char* text : {"0", "-1", "1/0", "1/", "half"}) CHECK_THROWS_AS(parse_fraction(text), Error);
  CHECK(parse_meter("7 / 8") == Meter{7, 8});
  for (const char* text : {"4", "0/4", "3.5/4", "4/2000"}) CHECK_THROWS_AS(parse_meter(text), Error);
  CHECK(in_quotes("a\nb\x1b") == "'a?b?'");
  CHECK(in_quotes(std::string(199, 'a') + "é") == "'" + std::string(199, 'a') + "...'");
}
