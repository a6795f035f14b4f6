// What a jump of the song means to a judge, from its event alone.
#pragma once

#include <tactus/event.hpp>

namespace tactus::judging {

/// A player that reports its position in coarse steps is this far on, at most, when a jump is seen.
inline constexpr Duration jump_slack = std::chrono::milliseconds{150};

inline bool is_wrap(const Event& event) { return event.type == EventType::jump && event.pass > 0; }

/// The music goes back to the song's start. A count-in that only reaches back there is no retry.
inline bool is_retry(const Event& event) {
  const Position music = event.end.value_or(event.position);
  return event.type == EventType::jump && !is_wrap(event) && music <= Position{jump_slack} &&
         music < event.from;
}

/// Too short to be meant: the clock was put right, and the player plays on.
inline bool is_shift(const Event& event) {
  return event.type == EventType::jump && !is_wrap(event) && !event.end &&
         abs(event.position - event.from) <= jump_slack;
}

}  // namespace tactus::judging
