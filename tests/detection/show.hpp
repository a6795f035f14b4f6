#pragma once

#include "tests/detection/synthesis.hpp"

namespace tactus::test {

/// Plays a recording to a listener, bit by bit.
struct Show {
  explicit Show(Recording recording, const ListenSettings& settings = {})
      : audio(std::move(recording)), run(settings, audio.rate) {}

  Show& until(double seconds) {
    run.feed(audio.part(to_seconds(run.now()), seconds));
    return *this;
  }
  Show& to_end() { return until(audio.seconds()); }
  State state() const { return run.follower().state(); }
  double bpm() const { return run.follower().tempo()->bpm_at(run.now()).value; }
  BeatList found(double from) const { return between(beats_of(run), from, to_seconds(run.now()) - 0.1); }
  BeatList truth(double from) const { return between(audio.beats, from, to_seconds(run.now()) - 0.1); }
  double score(double from) const { return f_measure(truth(from), found(from)); }

  Recording audio;
  LiveRun run;
};

}  // namespace tactus::test
