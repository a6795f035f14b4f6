#pragma once

#include <tactus/event.hpp>

#include <optional>

namespace tactus {

/// Tactus cannot stop music that it only follows, but it can publish none of it. Obeys `play`, `pause` and
/// `stop` by setting the state to publish instead; false for another verb.
inline bool obey_halt(const Command& command, std::optional<State>& halted) {
  if (command.verb == "play") {
    halted.reset();
  } else if (command.verb == "pause" || command.verb == "stop") {
    halted = command.verb == "pause" ? State::paused : State::stopped;
  } else {
    return false;
  }
  return true;
}

}  // namespace tactus
