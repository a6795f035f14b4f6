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
  /// With a rate, it plans LTC too.
  SoundPlanner(bool click, int count_in, std::optional<TimecodeRate> ltc)
      : click_(click), count_in_(count_in), ltc_(ltc) {}

  /// Another song begins with that epoch, with its faders up. The one before sounds on for `overlap`.
  void begin_song(std::uint32_t epoch, Duration overlap);
  /// Fader 0 is the song's, and the stems' follow. It goes from where it is at `begin`, unless `from` is
  /// given.
  void fade(std::size_t fader, float gain, StreamTime begin, StreamTime end, bool keeps_power = false,
            std::optional<float> from = {});
  float gain_at(std::size_t fader, StreamTime time) const;
  /// From the next stream on.
  void set_ltc(std::optional<TimecodeRate> rate) { ltc_ = rate; }
  /// From the next voice on.
  void keep_pitch(bool on) { keeps_pitch_ = on; }

  /// Whether clicks sound on every beat, from `time` on.
  void set_click(bool click, StreamTime time);
  /// After the stream's frames were mapped anew: starts the sound again where the song now is.
  void rejoin() { rejoining_ = true; }

  void advance(const Schedule& schedule, const AudioClock& clock, const Horizon& horizon, Actions& actions);

 private:
  /// Makes the changes of the click up to `time`.
  void change_click_until(StreamTime time);
  void switch_voice(StreamTime time, const Timeline& timeline, const Schedule::Playback& playback,
                    const AudioClock& clock, Actions& actions);
  void plan_timecode(const Schedule& schedule, const AudioClock& clock, const Horizon& horizon,
                     Actions& actions);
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

  bool keeps_pitch_ = false;
  std::uint32_t song_ = 1;
  std::vector<Fader> faders_;
  std::vector<MoveFader> moves_;  ///< That the sound card has yet to be told of.
  std::pair<std::uint32_t, Duration> overlap_;

  std::optional<TimecodeRate> ltc_;
  std::tuple<std::uint32_t, StreamTime, double>
      timecode_planned_;  ///< The newest epoch, its beginning and its pace.
};

}  // namespace tactus
