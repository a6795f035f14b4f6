#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <utility>

#include "proto/bytes.hpp"

namespace tactus::fuzz {

/// `bytes` with a few stretches overwritten, so that the fuzzer starts from what gets past the first checks.
inline proto::Bytes damaged(proto::Bytes bytes, FuzzedDataProvider& input) {
  for (int edits = input.ConsumeIntegralInRange(0, 3); edits > 0 && !bytes.empty(); --edits) {
    const auto place = input.ConsumeIntegralInRange<std::size_t>(0, bytes.size() - 1);
    input.ConsumeData(&bytes[place],
                      std::min(bytes.size() - place, input.ConsumeIntegralInRange<std::size_t>(1, 8)));
  }
  return bytes;
}

inline proto::Bytes any_datagram(FuzzedDataProvider& input) {
  return input.ConsumeBytes<std::uint8_t>(input.ConsumeIntegralInRange<std::size_t>(0, 300));
}

}  // namespace tactus::fuzz
