#include "lib/calibration/calibration_text.hpp"
#include "tests/fuzz/chart_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tactus;
  if (const auto calibration = try_reading(data, size, read_calibration)) {
    require(read_calibration(write_calibration(*calibration)) == *calibration,
            "a calibration loads again unchanged");
  }
  return 0;
}
