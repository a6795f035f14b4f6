#pragma once

#include <span>

namespace tactus::detect {

/// The bytes of weights.bin, as training/network.py writes them.
std::span<const unsigned char> weights_file();

}  // namespace tactus::detect
