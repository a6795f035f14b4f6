#pragma once

#include "lib/timeline/timeline.hpp"

namespace tactus {

/// The energy, the phrases and the held cues at any place in a song.
class SectionIndex {
 public:
  /// Nothing before the first that the chart states.
  std::optional<double> energy_at(const Timeline& timeline, Position position);
  /// A bar on which the phrases at that beat begin. It is bar 0 in a song with no sections.
  std::int64_t phrase_bar(const Timeline& timeline, std::int64_t beat);

  struct Ranges {
    static constexpr std::size_t most = 256;

    std::vector<std::size_t> cues;     ///< Their indices, rising.
    Position until = Position::max();  ///< From there on, there may be others.
  };
  /// The cues with an end that the position is in, but for music signals.
  Ranges ranges_at(const Timeline& timeline, Position position);

 private:
  static constexpr std::size_t block = 256;

  struct Mark {
    Position time;
    double value = 0;
  };
  struct Marks {
    std::weak_ptr<const Chart> chart;
    std::vector<Mark> energies, sections;
    std::vector<std::uint32_t> ranges;
    std::vector<Position> last_ends;  ///< Of each block of those.
  };

  const Marks& marks_of(const Timeline& timeline);

  std::vector<Marks> known_;
};

}  // namespace tactus
