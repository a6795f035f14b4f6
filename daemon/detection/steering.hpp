// Which pulse to tick: the tracker's, as the operator and the music so far would have it read.
#pragma once

#include <optional>
#include <utility>

#include "daemon/detection/beat_line.hpp"
#include "daemon/detection/corrections.hpp"
#include "daemon/detection/detector.hpp"

namespace tactus::detect {

/// Evenly spaced beats, in seconds.
struct Grid {
  double beat = 0;  ///< The time of any one of them.
  double period = 0.5;

  double nearest(double time) const { return beat + std::round((time - beat) / period) * period; }
  double first_from(double time) const { return beat + std::ceil((time - beat) / period) * period; }
};

/// A correction is kept as the grid that it led to, and not as a change to the tracker's answer. Of the
/// octaves and half-beat shifts of the tracker's pulse, the one nearest that grid is then followed, so the
/// correction holds even when the tracker changes its own mind.
class Steering {
 public:
  /// How the grid was replaced. A cut replaces one that had long been borne out, for other music.
  enum class Change : std::uint8_t { none, corrected, cut };

  Steering(Bpm lowest, Bpm highest) { set_range(lowest, highest); }

  /// Whether some octave of `bpm` is in the range.
  bool allows(Bpm bpm) const;
  /// Takes an estimate that is sure enough to follow.
  void follow(const Estimate& estimate);
  /// Takes one that is not.
  void miss(const HeardPulse& pulse);
  /// The music has ended: nothing of it or of its corrections remains.
  void forget();

  Grid grid() const { return {grid_.beat + nudge_, grid_.period}; }
  /// Changes only when the tempo clearly has.
  Bpm steady_bpm() const { return steady_; }
  /// Whether the latest estimate bore the grid out.
  bool agrees() const { return agrees_; }
  /// Whether the operator set a tempo that does not come from the tracker.
  bool is_manual() const { return manual_; }
  bool is_held() const { return held_; }
  bool counts_bars() const { return bars_pinned_; }
  Corrections corrections() const;
  /// Since the last call.
  Change take_change() { return std::exchange(change_, Change::none); }

  void set_range(Bpm lowest, Bpm highest);
  /// Multiplies the period, keeping the beat at `pivot`.
  void scale(double factor, double pivot);
  void shift();
  void nudge(double seconds) { nudge_ += seconds; }
  void hold(bool on) { held_ = on; }
  void pin_bars() { bars_pinned_ = true; }
  void set(Grid grid);
  /// Drops every correction but the range.
  void release();

 private:
  double into_range(double period) const;
  double choose_period(double heard);
  bool is_corrected() const { return octave_pinned_ || phase_pinned_ || bars_pinned_ || nudge_ != 0; }
  void notice_change(double heard);
  void restart(Grid grid);
  void track(Grid heard, double now, float confidence);
  void publish(bool at_once);

  std::pair<Bpm, Bpm> range_;
  double shortest_ = 0;
  double longest_ = 0;
  Grid grid_;
  BeatLine line_;
  Bpm steady_;
  bool has_grid_ = false;
  bool agrees_ = false;
  bool was_proven_ = false;
  Change change_ = Change::none;
  double usual_confidence_ = 0;
  double recorded_ = 0;  ///< The time of the latest beat on the line.

  std::optional<double> music_period_;  ///< The tracker's period for this piece, in any octave.
  double changed_seconds_ = 0;          ///< How long the tracker has been hearing another piece.
  double astray_seconds_ = 0;           ///< How long it has been off the grid.
  double proven_seconds_ = 0;           ///< How long it had surely been on it.
  double opposed_seconds_ = 0;          ///< How long it has surely been off it.
  double octave_credit_ = 0;            ///< Seconds of agreement that speak for the present octave.

  bool octave_pinned_ = false;
  bool phase_pinned_ = false;
  bool bars_pinned_ = false;
  bool manual_ = false;
  bool held_ = false;
  double nudge_ = 0;
};

}  // namespace tactus::detect
