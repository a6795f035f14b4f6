// A chart as the document that clients fetch. Later versions may add fields at its end.
#pragma once

#include <tactus/chart.hpp>

#include "proto/bytes.hpp"

namespace tactus::wire {

proto::Bytes encode_chart(const Chart& chart);
/// Nothing if `bytes` hold no valid chart.
std::optional<Chart> decode_chart(proto::ByteView bytes);

}  // namespace tactus::wire
