// The way that the song took through its positions, laid end to end as play time.
//
// Play time is real time with the pauses left out. A press just before a loop wraps is thus simply early for
// the first note of the next pass, and a window is as wide at any practice speed.
#pragma once

#include <algorithm>
#include <vector>

#include "lib/time/duration.hpp"

namespace tactus::judging {

/// Beyond the play time of any note, and still far from overflow.
inline constexpr Duration forever = longest_duration * 4;

/// A stretch of the song at one speed, with `to` left out.
struct Leg {
  Position from{-longest_duration};
  Position to{longest_duration + Duration{1}};
  Position anchor;  ///< The position at play time `anchor_time`.
  Duration anchor_time{};
  double speed = 1;
  bool jumped = true;  ///< False when it goes on from the leg before, at another speed.

  Duration time_of(Position position) const { return anchor_time + scaled(position - anchor, 1 / speed); }
};

class Route {
 public:
  struct Place {
    std::size_t leg;
    Position position;
    Duration time;
  };
  struct End {
    Duration time;
    bool cut;  ///< The song jumped away before the hold was over.
  };

  explicit Route(Position from) : legs_{Leg{.from = from}} {}

  const std::vector<Leg>& legs() const { return legs_; }
  std::size_t last() const { return legs_.size() - 1; }

  Position earliest(std::size_t leg) const {
    return leg == 0 ? Position{-longest_duration} : legs_[leg].from;
  }

  /// `position` on the unbroken stretch that leg `leg` is part of, or else the nearest end of that.
  Place locate(std::size_t leg, Position position) const {
    while (position < legs_[leg].from && !legs_[leg].jumped) --leg;
    while (position >= legs_[leg].to && goes_on(leg)) ++leg;
    // A press before play begins can be early for the first note.
    position = std::clamp(position, earliest(leg), legs_[leg].to);
    return {leg, position, legs_[leg].time_of(position)};
  }

  /// When a hold that starts in leg `leg` is over.
  End end_of(std::size_t leg, Position end) const {
    const Place place = locate(leg, end);
    return {place.time, end >= legs_[place.leg].to};
  }

  /// Ends the last leg at `at`, which must be in it, and goes on from `to`. Returns the play time of that.
  Duration turn(Position at, Position to, double speed, bool jumped) {
    legs_.back().to = at;
    const Duration time = std::clamp(legs_.back().time_of(at), -longest_duration, longest_duration);
    legs_.push_back({.from = to, .anchor = to, .anchor_time = time, .speed = speed, .jumped = jumped});
    return time;
  }

 private:
  bool goes_on(std::size_t leg) const { return leg < last() && !legs_[leg + 1].jumped; }

  std::vector<Leg> legs_;
};

}  // namespace tactus::judging
