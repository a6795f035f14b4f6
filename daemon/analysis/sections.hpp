// The phrases and sections of a whole file, once its bars are known.
#pragma once

#include "daemon/analysis/analysis.hpp"
#include "daemon/analysis/bar_path.hpp"

namespace tactus::analysis {

/// Their bars count from the first downbeat.
std::vector<SongSection> find_sections(std::span<const CountedBeat> beats);

}  // namespace tactus::analysis
