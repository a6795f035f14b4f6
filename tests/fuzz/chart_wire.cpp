// The bytes are laid over a valid chart document, since chance would seldom build one.
#include "lib/wire/chart_codec.hpp"
#include "tests/fuzz/chart_checks.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tactus;
  wire::decode_chart({data, size});
  proto::Bytes bytes = wire::encode_chart({.media = {"film"},
                                           .notes = {{at_seconds(1), at_seconds(2), 1}},
                                           .cues = {{{}, "go", {1, 0.5, "red"}}}});
  for (std::size_t i = 0; i + 1 < size; i += 2) bytes[data[i] % bytes.size()] = data[i + 1];
  if (const auto chart = wire::decode_chart(bytes)) {
    require(wire::decode_chart(wire::encode_chart(*chart)).has_value(), "a chart that arrived can travel on");
  }
  return 0;
}
