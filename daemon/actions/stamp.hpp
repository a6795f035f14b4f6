#pragma once

#include "lib/timeline/timeline.hpp"

namespace tactus {

/// What one audio callback saw.
struct Stamp {
  std::int64_t frame = 0;  ///< The buffer's first, counted from the stream's start.
  std::int64_t frames = 0;
  DaemonTime taken;
  /// From `taken` until that frame is at the speaker; negative for input, which was at the microphone
  /// earlier.
  Duration latency{};
  bool xrun = false;
};

}  // namespace tactus
