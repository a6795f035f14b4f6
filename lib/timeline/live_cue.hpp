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
    const Timeline& timeline = timeline_at(history, time);
    const LoopPlace place = timeline.place_at(time);
    return {.type = EventType::cue,
            .position = place.position,
            .epoch = timeline.epoch,
            .pass = place.pass,
            .state = timeline.state,
            .bpm = timeline.bpm_at(place.position),
            .index = -1,
            .name = id,
            .arguments = arguments};
  }
};

}  // namespace tactus
