#pragma once

#include <tactus/tempo_map.hpp>

#include <optional>
#include <utility>

namespace tactus {

/// What the operator has overruled while listening, as far as it still holds.
struct Corrections {
  bool tempo = false;   ///< Tapped or typed.
  bool octave = false;  ///< Doubled or halved.
  bool phase = false;   ///< Shifted by half a beat.
  bool bar = false;
  bool phrase = false;
  Duration nudge{};
  std::optional<std::pair<Bpm, Bpm>> range;  ///< Unless it is the usual one.
  std::size_t rejected = 0;                  ///< Songs of the library.
};

}  // namespace tactus
