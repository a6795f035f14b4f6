// The console's pads: the commands that the settings name, and the cues of the song.
#pragma once

#include <tactus/chart.hpp>

#include <span>

namespace tactus {

struct Pad {
  static constexpr std::size_t most = 64;
  static constexpr std::size_t longest_name = 64;

  std::string name;
  Command command;
  std::string words;  ///< As they were typed; empty for a cue of the song.
};

/// Those that are set, and then one for each of the chart's first few kinds of cue. The chart may be null.
std::vector<Pad> pads_for(std::span<const Pad> set, const Chart* chart);

}  // namespace tactus
