#pragma once

#include <span>

namespace tactus::detect {

/// The bytes of frames.bin and beats.bin, as tools/training/network.py writes them.
std::span<const unsigned char> frame_weights();
std::span<const unsigned char> beat_weights();

}  // namespace tactus::detect
