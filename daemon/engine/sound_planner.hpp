// Tells the sound card what the schedule has decided.
#pragma once

#include "daemon/actions/actions.hpp"
#include "daemon/engine/audio_clock.hpp"

namespace tactus {

/// The schedule fixes which sample belongs to which frame, and the sound conforms, however late it comes.
/// Pure logic.
class SoundPlanner {
 public:
  /// The bars before beat 0 that `count_in` names are always clicked, as is any other count-in.
  SoundPlanner(bool click, int count_in) : click_(click), count_in_(count_in) {}

  /// Whether clicks sound on every beat, from `time` on.
  void set_click(bool click, StreamTime time);
  /// After the stream's frames were mapped anew: starts the sound again where the song now is.
  void rejoin() { rejoining_ = true; }

  void advance(const Schedule& schedule, const AudioClock& clock, const Horizon& horizon, Actions& actions);

 private:
  /// Makes the changes of the click up to `time`.
  void change_click_until(StreamTime time);
  void plan_voices(const Schedule& schedule, const AudioClock& clock, const Horizon& horizon,
                   Actions& actions);
  void plan_clicks(const Schedule& schedule, const AudioClock& clock, const Horizon& horizon,
                   Actions& actions);

  bool click_;
  std::deque<std::pair<StreamTime, bool>> click_changes_;  ///< By time.
  int count_in_;
  bool rejoining_ = true;
  std::uint32_t planned_epoch_ = 0;
  std::optional<EventCursor> clicks_;
};

}  // namespace tactus
