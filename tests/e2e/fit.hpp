// How well a daemon that listens has followed a song.
#pragma once

#include <cmath>
#include <functional>
#include <ostream>
#include <vector>

#include "tests/detection/synthesis.hpp"
#include "tests/support/osc_peer.hpp"

namespace tactus::test {

inline constexpr double song_bpm = 126;

/// How well the beats that were sent fit those that were played.
struct Fit {
  double beats = 0;      ///< F-measure.
  double downbeats = 0;  ///< F-measure.
  double median_error_seconds = 0;
  double bpm = 0;

  /// A busy machine loses a few beats to xruns and late timers; the benchmark has the exact figures.
  bool is_close(double seconds = 0.015) const {
    return beats > 0.8 && downbeats > 0.7 && median_error_seconds < seconds && std::abs(bpm - song_bpm) <= 1;
  }
  friend std::ostream& operator<<(std::ostream& out, const Fit& fit) {
    return out << "F-measure " << fit.beats << " on beats and " << fit.downbeats << " on downbeats, "
               << fit.median_error_seconds << " s out, at " << fit.bpm << " BPM";
  }
};

inline std::vector<OscPeer::Heard> beats_until_silent(OscPeer& tool) {
  tool.await_state("locked");
  std::vector<OscPeer::Heard> ticks;
  for (;;) {
    const OscPeer::Heard heard = tool.receive().value();
    if (heard.address == "/tactus/beat") ticks.push_back(heard);
    if (heard.address == "/tactus/state" && heard.text(0) == "silent") return ticks;
  }
}

/// `time_of` gives when a frame of the song was played.
inline Fit fit_of(const std::vector<OscPeer::Heard>& ticks, const Recording& song,
                  const std::function<LocalTime(double)>& time_of) {
  const auto seconds = [](LocalTime time) { return to_seconds(time.time_since_epoch()); };
  BeatList truth;
  for (const Beat& beat : between(song.beats, 5))
    truth.push_back({seconds(time_of(beat.time * song.rate)), beat.place});
  BeatList found;
  std::vector<double> bpms;
  for (const OscPeer::Heard& tick : ticks) {
    found.push_back({seconds(tick.time), tick.whole(2) + 1});
    bpms.push_back(std::get<float>(tick.arguments.at(3)));
  }
  found = between(found, truth.front().time - tolerance, truth.back().time + tolerance);
  return {f_measure(truth, found), f_measure(downbeats(truth), downbeats(found)),
          median_size(errors(truth, found)), percentile(bpms, 0.5)};
}

}  // namespace tactus::test
