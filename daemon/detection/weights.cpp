#include "daemon/detection/weights.hpp"

namespace tactus::detect {

std::span<const unsigned char> weights_file() {
  static const unsigned char bytes[] = {
#include "weights.inc"
  };
  return bytes;
}

}  // namespace tactus::detect
