#pragma once

#include "lib/timeline/timeline.hpp"

namespace tactus {

/// The energy and the phrases at any place in a song, from the music signals among its cues.
class SectionIndex {
 public:
  /// Nothing before the first that the chart states.
  std::optional<double> energy_at(const Timeline& timeline, Position position);
  /// A bar on which the phrases at that beat begin. It is bar 0 in a song with no sections.
  std::int64_t phrase_bar(const Timeline& timeline, std::int64_t beat);

 private:
  struct Mark {
    Position time;
    double value = 0;
  };
  struct Marks {
    std::weak_ptr<const Chart> chart;
    std::vector<Mark> energies, sections;
  };

  const Marks& marks_of(const Timeline& timeline);

  std::vector<Marks> known_;
};

}  // namespace tactus
