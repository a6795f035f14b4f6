#pragma once

#include <tactus/event.hpp>

#include "daemon/detection/detector.hpp"

namespace tactus::detect {

/// Decides whether there is a beat to follow: listening, locked, coasting or silent.
class Presence {
 public:
  /// `usable` is false for a pulse that the operator has ruled out.
  void hear(const Estimate& estimate, bool usable);
  /// The input has stopped coming.
  void lose_input();

  State state() const { return state_; }

 private:
  bool is_quiet(const Estimate& estimate);

  State state_ = State::listening;
  double music_db_ = -200;  ///< How loud the music lately was.
  double quiet_seconds_ = 0;
  double sure_seconds_ = 0;
  double coast_seconds_ = 0;  ///< How long it may yet coast. Time spent locked earns it.
};

}  // namespace tactus::detect
