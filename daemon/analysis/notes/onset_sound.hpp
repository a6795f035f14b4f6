// What starts at an onset: the spectrum after it, less the spectrum before.
#pragma once

#include "daemon/analysis/notes/onset.hpp"
#include "daemon/analysis/notes/onset_times.hpp"

namespace tactus::charting {

inline constexpr std::chrono::seconds longest_held{6};

/// One for each rise, with all but its time.
std::vector<Onset> describe_onsets(std::span<const float> samples, std::span<const Rise> rises);

}  // namespace tactus::charting
