#include "daemon/server/pads.hpp"

#include <algorithm>

#include "lib/chart/sections.hpp"
#include "lib/verbs/arguments.hpp"

namespace tactus {

std::vector<Pad> pads_for(std::span<const Pad> set, const Chart* chart) {
  constexpr std::size_t most_of_song = 12;
  // This runs on the engine's thread, and a chart may have a million cues.
  constexpr std::size_t most_looks = 256;
  std::vector<Pad> pads(set.begin(), set.end());
  if (!chart) return pads;
  for (const Cue& cue : std::span(chart->cues).first(std::min(chart->cues.size(), most_looks))) {
    if (pads.size() == set.size() + most_of_song) break;
    // A pad named after a section would seem to go there.
    if (cue.id.starts_with("music/") || names_a_part(cue.id)) continue;
    Pad pad{cue.id, {"cue", {cue.id}}};
    for (const Argument& argument : cue.arguments) {
      pad.name += " " + to_text(argument);
      pad.command.arguments.push_back(argument);
    }
    const auto is_same = [&](const Pad& other) {
      return other.name == pad.name ||
             (other.command.verb == "cue" && other.command.arguments == pad.command.arguments);
    };
    if (pad.name.size() <= Pad::longest_name && std::ranges::none_of(pads, is_same))
      pads.push_back(std::move(pad));
  }
  return pads;
}

}  // namespace tactus
