// Which tick of a division a press is for, on the way that the song takes through its loops and seeks.
#pragma once

#include <tactus/frame.hpp>

#include <optional>
#include <vector>

namespace tactus::judging {

/// One tick on one pass. Its durations are in song time.
struct PressedTick {
  std::int64_t count = 0;
  SongTime time;
  Duration error{};
  Duration spacing{};  ///< To its neighbour on the side of the press.
};

class BeatTicks {
 public:
  explicit BeatTicks(Fraction division);

  /// A frame may be given more than once.
  void follow(const Frame& frame);
  std::optional<PressedTick> nearest(const TempoMap& map, const SongTime& time) const;
  /// Whether the two are heard as one, as the end of a loop and its beginning are.
  bool is_same(const PressedTick& one, const PressedTick& other) const;

 private:
  /// The music from one seek or wrap to the next.
  struct Lap {
    std::uint32_t epoch = 0;
    std::int64_t pass = 0;
    std::uint64_t seeks = 0;  ///< How many came before it.
    Duration unwound{};       ///< The length of all the wraps before it.
    Position from;            ///< The ends of the jump that began it.
    Position to;
  };
  struct Tick {
    std::int64_t count = 0;
    Position position;
  };

  const Lap* lap_of(const SongTime& time) const;
  Position position_of(const TempoMap& map, std::int64_t count) const;
  std::optional<Tick> first_from(const TempoMap& map, Position position) const;
  std::optional<Tick> last_before(const TempoMap& map, Position position) const;

  Fraction division_;
  std::vector<Lap> laps_;  ///< The latest few, oldest first. Never empty.
};

}  // namespace tactus::judging
