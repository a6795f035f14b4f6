// The way that the song is going to take: round its loop, and through the jumps that are known.
// Everything here is real-time-safe.
#pragma once

#include <tactus/time.hpp>

#include <array>
#include <optional>
#include <span>

namespace tactus {

struct Loop {
  Position begin;
  Position end;
  friend bool operator==(Loop, Loop) = default;
};

/// A frame's methods read this. A game needs it only for questions of its own.
class Way {
 public:
  static constexpr std::size_t max_stretches = 16;
  /// A loop that nothing ends is followed for so many passes.
  static constexpr std::int64_t max_passes = 100;

  /// The song plays from `from` up to `to`, which is left out, so many times running.
  struct Stretch {
    Position from;
    Position to;
    std::int64_t passes = 1;
    bool counts_in = false;        ///< Its notes and cues are not played.
    std::optional<LocalTime> due;  ///< When `from` first sounds; nothing unless the music is running to it.
    double rate = 0;               ///< Song seconds in a second.
  };

  /// One turn of a position.
  struct Spot {
    std::size_t stretch = 0;
    std::int64_t pass = 0;
    Position position;
  };

  std::span<const Stretch> stretches() const { return {stretches_.data(), size_}; }
  /// `wrapped` is the loop that the song has just been round, if any.
  void clear(std::optional<Loop> wrapped = {});
  /// False if there is no room.
  bool add(const Stretch& stretch);

  /// The next turn of a position. The end of a stretch counts, if the position has no other.
  std::optional<Spot> next(Position position) const;
  /// The turn that a game means when it draws a position: the next, unless the last is the nearer and either
  /// has only just passed or the next is far off. The last is in stretch 0, and in pass -1 if before a wrap.
  std::optional<Spot> nearest(Position position) const;
  bool follows_jump(const Spot& spot) const;

  /// Adds up `measure(from, to)` along the way to `spot`.
  template <class Measure>
  auto sum_to(const Spot& spot, Measure measure) const {
    const Stretch& last = stretches_[spot.stretch];
    if (spot.pass < 0) return measure(wrapped_.end, spot.position) + measure(last.from, wrapped_.begin);
    auto sum = measure(last.from, spot.position);
    for (std::size_t i = 0; i <= spot.stretch; ++i) {
      const Stretch& stretch = stretches_[i];
      if (const auto passes = static_cast<int>(i == spot.stretch ? spot.pass : stretch.passes); passes > 0)
        sum += measure(stretch.from, stretch.to) * passes;
    }
    return sum;
  }
  Duration time_to(const Spot& spot) const;

 private:
  std::array<Stretch, max_stretches> stretches_{};
  std::size_t size_ = 0;
  Loop wrapped_;  ///< Empty if there is none.
};

}  // namespace tactus
