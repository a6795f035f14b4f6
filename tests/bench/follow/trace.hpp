// What a game believed, frame by frame, against what was heard. Times are seconds, and the song is at 120
// BPM.
#pragma once

#include <tactus/rules.hpp>

#include "tests/bench/measure.hpp"
#include "tests/chase/following_game.hpp"

namespace tactus::bench {

/// When each millisecond of the song began to sound.
struct Sounding {
  double time = 0;
  long ms = 0;
};

/// One method's idea of the song, in one frame.
struct Belief {
  double time = 0;
  double drawn = 0;
  double input = 0;
  int beats = 0;  ///< How many it gave.
  bool jumped = false;
};
using Trace = std::vector<Belief>;

/// The usual method: the engine's position as it is. It gives a beat whenever that is in another one.
inline void add_usual(Trace& trace, double time, double position) {
  const double before = trace.empty() ? 0 : trace.back().drawn;
  const bool jumped = std::abs(position - before) > 0.4;
  const bool moved = position != before;
  const bool in_another =
      before == 0 || std::floor(position / beat_length) != std::floor(before / beat_length);
  const bool on_beat = moved && in_another && (!jumped || std::fmod(position, beat_length) < 0.1);
  trace.push_back({time, position, position, on_beat ? 1 : 0, jumped});
}

struct Marks {
  /// With `stamps` a press is judged at its own time, and otherwise at that of the frame which brings it.
  /// Presses are left out for a second from `underrun`.
  void add(const Trace& trace, const std::vector<Sounding>& heard, bool stamps,
           std::optional<double> underrun) {
    add_errors(trace, heard);
    add_steps_back(trace);
    add_beats(trace, heard);
    if (underrun) add_presses(trace, heard, stamps, *underrun);
  }

  /// With `calibrated`, errors are around their own median.
  void record(const std::string& name, bool calibrated) const {
    const double constant = quantile(errors, 0.5);
    std::vector<double> sizes = errors;
    for (double& size : sizes) size = 1000 * std::abs(size - (calibrated ? constant : 0));
    const double window = to_seconds(rules_named("classic").grades.front().press.late);
    const auto is_perfect = [&](double error) { return std::abs(error) <= window; };
    bench::record(name, {{"constant_ms", 1000 * constant},
                         {"median_ms", quantile(sizes, 0.5)},
                         {"p99_ms", quantile(sizes, 0.99)},
                         {"steps_back", steps_back},
                         {"beats", beats},
                         {"lost", lost},
                         {"doubled", doubled},
                         {"presses", presses.size()},
                         {"perfect", std::ranges::count_if(presses, is_perfect)}});
  }

  std::vector<double> errors;  ///< Of the drawn position, in each frame in which the song sounds.
  std::vector<double> presses;
  int steps_back = 0, beats = 0, lost = 0, doubled = 0;

 private:
  static bool is_beat(const Sounding& sounding) { return sounding.ms % 500 == 0; }

  void add_errors(const Trace& trace, const std::vector<Sounding>& heard) {
    for (const Belief& frame : trace) {
      const auto after = std::ranges::upper_bound(heard, frame.time, {}, &Sounding::time);
      if (after == heard.begin() || frame.time - after[-1].time > 0.002) continue;
      errors.push_back(frame.drawn -
                       (static_cast<double>(after[-1].ms) / 1000 + frame.time - after[-1].time));
    }
  }

  void add_steps_back(const Trace& trace) {
    for (std::size_t i = 1; i < trace.size(); ++i) {
      const auto is_near_jump = [&](const Belief& frame) {
        return frame.jumped && std::abs(frame.time - trace[i].time) < 0.1;
      };
      if (trace[i].drawn < trace[i - 1].drawn && std::ranges::none_of(trace, is_near_jump)) ++steps_back;
    }
  }

  /// Each beat that was heard takes one that was given within 0.2 s.
  void add_beats(const Trace& trace, const std::vector<Sounding>& heard) {
    const double end = std::min(trace.back().time, heard.back().time) - 0.2;
    std::vector<double> given;
    for (const Belief& frame : trace) given.insert(given.end(), frame.beats, frame.time);
    auto next = given.begin();
    for (const Sounding& beat : heard) {
      if (!is_beat(beat) || beat.time > end) continue;
      ++beats;
      for (; next != given.end() && *next < beat.time - 0.2; ++next) ++doubled;
      if (next != given.end() && *next < beat.time + 0.2)
        ++next;
      else
        ++lost;
    }
  }

  void add_presses(const Trace& trace, const std::vector<Sounding>& heard, bool stamps, double underrun) {
    for (const Sounding& beat : heard) {
      const auto frame = std::ranges::lower_bound(trace, beat.time, {}, &Belief::time);
      if (!is_beat(beat) || frame == trace.end() || (beat.time >= underrun && beat.time < underrun + 1))
        continue;
      presses.push_back(frame->input - (stamps ? frame->time - beat.time : 0) -
                        static_cast<double>(beat.ms) / 1000);
    }
  }
};

}  // namespace tactus::bench
