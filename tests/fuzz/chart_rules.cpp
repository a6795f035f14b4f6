#include "lib/import/formats.hpp"
#include "tests/fuzz/chart_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tactus;
  if (const auto rules = try_reading(data, size, importing::read_rules)) {
    require(importing::read_rules(write_rules(*rules)) == *rules, "a rule set loads again unchanged");
  }
  return 0;
}
