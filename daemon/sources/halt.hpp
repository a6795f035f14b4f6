#pragma once

#include "lib/transport/schedule.hpp"
#include "lib/verbs/verbs.hpp"

namespace tactus {

/// Tactus cannot stop music that it only follows, but it can publish none of it until `play`.
class Halt {
 public:
  explicit Halt(bool paused) : state_(paused ? std::optional{State::paused} : std::nullopt) {}

  static bool takes(const Order& order) {
    return order.is<verb::Play>() || order.is<verb::Pause>() || order.is<verb::Stop>();
  }

  /// Gives the moment from which that holds; nothing for a verb that is not one of the three.
  std::optional<Moment> obey(const verb::Any& value, Schedule& schedule, const Timing& timing) {
    if (std::holds_alternative<verb::Play>(value)) {
      state_.reset();
      return schedule.moment_of(timing, {});
    }
    const bool pauses = std::holds_alternative<verb::Pause>(value);
    if (!pauses && !std::holds_alternative<verb::Stop>(value)) return std::nullopt;
    state_ = pauses ? State::paused : State::stopped;
    return schedule.overtake(timing, timing.horizon.next_buffer);
  }

  /// What to publish in the place of the music's own state.
  const std::optional<State>& state() const { return state_; }

 private:
  std::optional<State> state_;
};

}  // namespace tactus
