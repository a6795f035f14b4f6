// The way that the song took through its positions, laid end to end as play time.
//
// Play time is real time with the pauses left out. A press just before a loop wraps is thus simply early for
// the first note of the next pass, and a window is as wide at any practice speed. A seek leaves a gap in play
// time, which no window reaches across.
#pragma once

#include <algorithm>
#include <vector>

#include "lib/judge/replay_actions.hpp"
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
  Action turn = Action::wrap;  ///< How it began.
  Duration turn_time{};        ///< When the leg before it ended.

  /// These hold for a pass, which goes on through shifts, count-ins and changes of speed.
  std::size_t pass = 0;
  Action pass_turn = Action::wrap;          ///< How the pass began.
  Position lists_from{-longest_duration};   ///< The pass has already been by the notes before this.
  Position counts_from{-longest_duration};  ///< The notes before this are in a count-in.

  /// False when it goes on from the leg before.
  bool jumped() const { return is_jump(turn); }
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
    while (position < legs_[leg].from && !legs_[leg].jumped()) --leg;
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

  /// Whether the song was sought away after leg `leg` and before play time `time`.
  bool is_interrupted(std::size_t leg, Duration time) const {
    while (++leg < legs_.size() && legs_[leg].turn_time < time) {
      if (is_seek(legs_[leg].turn)) return true;
    }
    return false;
  }

  /// Ends the last leg at the row's time, which must be in it, and begins the next. A seek leaves `gap`.
  /// Returns the play time of that end.
  Duration turn(const ReplayRow& row, Duration gap) {
    Leg next = legs_.back();
    legs_.back().to = row.time;
    next.turn = row.action;
    next.turn_time = std::clamp(legs_.back().time_of(row.time), -longest_duration, longest_duration);
    next.from = next.anchor = next.jumped() ? row.to : row.time;
    next.anchor_time = next.turn_time + (is_seek(row.action) ? gap : Duration{});
    if (row.action == Action::speed) {
      next.speed = row.speed;
    } else if (row.action == Action::count_in) {
      next.counts_from = row.to;
    } else if (row.action == Action::shift) {
      next.lists_from = std::max(next.lists_from, row.time);
    } else {
      ++next.pass;
      next.pass_turn = row.action;
      next.lists_from = next.counts_from = Position{-longest_duration};
    }
    legs_.push_back(next);
    return next.turn_time;
  }

 private:
  bool goes_on(std::size_t leg) const { return leg < last() && !legs_[leg + 1].jumped(); }

  std::vector<Leg> legs_;
};

}  // namespace tactus::judging
