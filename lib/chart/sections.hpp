// The named ranges of a song, which its cues give it.
#pragma once

#include <tactus/chart.hpp>
#include <tactus/way.hpp>

#include <span>
#include <string_view>

namespace tactus {

struct Section {
  static constexpr std::size_t most = 10'000;

  std::string name;
  Loop range;
  bool is_part = false;  ///< Of the music, as a verse is, and not only a cue that is held.
};

/// Whether a cue of that id starts like `Verse` or `Chorus 2`.
bool names_a_part(std::string_view id);

/// By their starts: each cue with an end, and each with none that is named like a part of a song. That runs
/// to the next part, or to `end`.
std::vector<Section> sections_of(const Chart& chart, Position end);

/// Of those with that name, the one that `position` is in or comes to next, or else the first. `Chorus 2` is
/// also the second `Chorus`. Null if there is none.
const Section* find_section(std::span<const Section> sections, std::string_view name, Position position);

/// The part that `position` is in, or else the latest of the other sections there; or null.
const Section* section_at(std::span<const Section> sections, Position position);

}  // namespace tactus
