// Finds, in the whole library at once, the few places that the last seconds might be.
//
// Each 80 ms of a song is a word, whose bits mark its strongest rises. The input's own strongest rises are
// laid over every place at every speed, and those that fall on a mark are counted. Songs are cut into strips,
// and 256 strips lie side by side on a shelf, one in each bit of a vector: so one addition counts for 256
// places.
#pragma once

#include "daemon/recognition/match.hpp"
#include "daemon/recognition/print.hpp"

namespace tactus::recognition {

using Marks = std::vector<std::uint64_t>;
Marks marks_of(const Print& print);

/// A straight course through a song.
struct Course {
  double row = 0;  ///< At `Heard::now`.
  double speed = 1;
  int pitch = 0;
};

struct Candidate {
  SongId song = 0;
  Course course;
  int votes = 0;
};

class MarkIndex {
 public:
  static constexpr int most_votes = 64;

  void add(SongId song, const Marks& marks);
  void remove(SongId song);
  /// The best place in each song that has a likely one for the last `frames`, with the most votes first.
  std::vector<Candidate> find(const Heard& heard, int frames) const;

 private:
  static constexpr int lanes = 256;
  static constexpr int strip_cells = 512;

  struct alignas(32) Lanes {
    std::array<std::uint32_t, lanes / 32> words{};
  };
  struct Strip {
    std::optional<SongId> song;
    int first_cell = 0;
  };
  struct Shelf {
    std::vector<Lanes> bits{strip_cells * row_bands};
    std::vector<Strip> strips;
  };
  struct Query;

  static std::vector<Query> queries_for(const Heard& heard, int frames);

  std::vector<Shelf> shelves_;
};

}  // namespace tactus::recognition
