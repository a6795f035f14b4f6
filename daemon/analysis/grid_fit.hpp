// From beats as they were heard to the tempo that explains them.
#pragma once

#include "daemon/analysis/beat_path.hpp"
#include "lib/time/segments.hpp"

namespace tactus::analysis {

/// One segment if a constant tempo explains the beats, or else as few as follow them closely. Quarters count
/// from about the first beat. Needs at least four beats, in order. `onsets`, a strength for each frame, make
/// a constant tempo more exact.
std::vector<TempoSegment> fit_tempo(std::vector<HeardBeat> beats, std::span<const float> onsets = {});

}  // namespace tactus::analysis
