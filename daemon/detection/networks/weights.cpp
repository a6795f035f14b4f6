#include "daemon/detection/networks/weights.hpp"

namespace tactus::detect {

std::span<const unsigned char> frame_weights() {
  static const unsigned char bytes[] = {
#include "frames.inc"
  };
  return bytes;
}

std::span<const unsigned char> beat_weights() {
  static const unsigned char bytes[] = {
#include "beats.inc"
  };
  return bytes;
}

}  // namespace tactus::detect
