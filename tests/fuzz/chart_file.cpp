// A chart file is refused, or else survives the native format and the wire.
#include "lib/import/formats.hpp"
#include "lib/wire/chart_codec.hpp"
#include "tests/fuzz/chart_checks.hpp"

#ifndef EXTENSION
#define EXTENSION ".json"
#endif

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tactus;
  auto chart = try_reading(
      data, size, [](std::string_view bytes) { return importing::read_chart(bytes, {{}, EXTENSION}); });
  if (!chart) return 0;
  chart->warnings.clear();
  require(importing::read_chart(write_chart(*chart), {{}, ".json"}) == *chart,
          "the native chart loads unchanged");
  // These two stay with the daemon.
  chart->keysounds.clear();
  chart->timecode_start.clear();
  require(wire::decode_chart(wire::encode_chart(*chart)) == chart, "the chart travels unchanged");
  return 0;
}
