#pragma once

#include "daemon/detection/follower.hpp"
#include "lib/timeline/event_cursor.hpp"

namespace tactus {

/// The listening path in virtual time: the detector, follower and event cursor of `tactus listen`, fed as a
/// sound card would feed them. The clock is the audio's own position.
class LiveRun {
 public:
  LiveRun(const ListenSettings& settings, int sample_rate);

  /// Takes the next mono samples. The result does not depend on how the audio is cut into calls.
  void feed(std::span<const float> samples);
  void obey(const verb::Any& value);

  Position now() const { return at_seconds(static_cast<double>(samples_) / rate_); }
  const Follower& follower() const { return follower_; }
  /// The beats, bars and states that have fallen due.
  const std::vector<Event>& events() const { return events_; }
  /// For each beat among them, its place in the phrase, from 0.
  const std::vector<int>& beats_in_phrase() const { return beats_in_phrase_; }
  /// Each at the time at which it was sent.
  const std::vector<Cue>& signals() const { return signals_; }

 private:
  void publish();
  void drain();

  int rate_;
  Detector detector_;
  Follower follower_;
  std::int64_t samples_ = 0;
  std::vector<Estimate> estimates_;
  std::vector<Timeline> history_;
  EventCursor cursor_;
  std::vector<Event> events_;
  std::vector<int> beats_in_phrase_;
  std::vector<Cue> signals_;
};

}  // namespace tactus
