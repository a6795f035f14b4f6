#pragma once

#include <span>

namespace tactus::analysis {

/// The beat period near `rough`, in seconds, with which the frames' onset strengths repeat most exactly.
double onset_period(std::span<const float> onsets, double rough);

}  // namespace tactus::analysis
