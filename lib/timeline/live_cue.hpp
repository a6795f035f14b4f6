#pragma once

#include "lib/timeline/timeline.hpp"

namespace tactus {

/// A cue fired by a command. Serials count from 1, and times never fall.
struct LiveCue {
  std::uint32_t serial = 0;
  DaemonTime time;
  std::string id;
  std::vector<Argument> arguments;

  /// The event points into this cue.
  Event event(History history) const {
    Event event = event_at(history, time, EventType::cue);
    event.index = -1;
    event.name = id;
    event.arguments = arguments;
    return event;
  }
};

}  // namespace tactus
