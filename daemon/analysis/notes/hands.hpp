// What two hands can play.
#pragma once

#include <tactus/chart.hpp>

#include <map>
#include <span>

#include "daemon/analysis/notes/level.hpp"

namespace tactus::charting {

/// The notes so far, which may be added in any order. The left hand has the lower half of the lanes, and the
/// right hand the rest. Each plays one note at a time, and nothing while it holds one.
class Hands {
 public:
  Hands(const Level& level, int lanes) : level_(level), lanes_(lanes) {}

  bool is_left(int lane) const { return lane < lanes_ / 2; }
  /// Adds all of them, or none if one could not be played.
  bool try_add(std::span<const Note> notes);
  /// By time, then lane.
  std::vector<Note> notes() const;

 private:
  bool clash(const Note& earlier, const Note& later) const;
  bool fits(const Note& note) const;

  const Level& level_;
  int lanes_;
  std::map<std::pair<Position, int>, Note> notes_;
  Duration longest_hold_{};
};

}  // namespace tactus::charting
