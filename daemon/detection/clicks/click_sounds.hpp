// What the sounds of a run of hits say. A metronome has one sound, and perhaps a second for its accent.
#pragma once

#include "daemon/detection/clicks/hit_finder.hpp"

namespace tactus::detect {

/// The most hits that are compared: three bars of four, or four of three.
inline constexpr std::size_t compared_hits = 12;

/// False for a tune or a drum pattern.
bool sound_like_clicks(std::span<const Hit> hits);

/// Which of `clicks` are louder than the usual one, or have another sound.
std::array<bool, compared_hits> accents_of(std::span<const Hit> clicks);

}  // namespace tactus::detect
