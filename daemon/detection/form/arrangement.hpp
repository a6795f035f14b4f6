// Breaks, builds, drops and energy, from how heavy each beat is against the music before it.
#pragma once

#include <optional>

#include "daemon/detection/detail.hpp"
#include "daemon/detection/music_signal.hpp"

namespace tactus::detect {

/// The frames of a beat, from a little before it, so that its attack is in it even if the grid is late.
class BeatWeight {
 public:
  /// In beats.
  static constexpr double lead = 0.15;

  void add(const Weight& frame);
  /// Makes it stand for another beat as well.
  void add(const BeatWeight& other);
  bool empty() const { return frames_ == 0; }
  const Weight& peak() const { return peak_; }
  Weight mean() const;

 private:
  Weight peak_{0, -200, -200, -200};
  Weight sum_;
  int frames_ = 0;
};

class Arrangement {
 public:
  /// A signal that began so many beats before the end of the latest one.
  struct Change {
    MusicSignal signal;
    int beats_ago = 0;
  };

  /// Takes the next whole beat. A drop from here is one that `drop` was not called for.
  std::optional<Change> add(const BeatWeight& beat);
  /// Whether a beat, or as much as there is of it, ends the break that is on.
  bool ends_break(const BeatWeight& beat) const;
  /// The break ends with the beat that is about to be added.
  void drop();
  /// How many beats the break has lasted; 0 outside one.
  int break_beats() const { return break_beats_; }
  /// What was usual in the song before says nothing of this one. A break goes on.
  void start_song();

  /// From 0 to 1, of the last bar or so.
  double energy() const;
  /// The level at which energy can reach 1. Without this call, it is the highest of the last minutes.
  void set_loudest(float level) { loudest_ = level; }
  static float level_of(const BeatWeight& beat);

 private:
  bool in_break() const { return break_beats_ > 0; }
  BeatWeight latest(int beats, int ago = 0) const;
  Weight mean_peak(int beats) const;
  static float loss(const Weight& heard, const Weight& usual);
  float least_loss(int beats, int ago) const;
  std::optional<Change> follow_groove();
  std::optional<Change> follow_break();

  std::array<BeatWeight, 16> beats_;  ///< The latest first.
  Weight usual_;                      ///< The mean peaks of a beat, in bars with drums.
  Weight strongest_;                  ///< The same of such a bar.
  int groove_beats_ = 0;              ///< How many beats those rest on.
  int since_break_ = 0;
  int break_beats_ = 0;
  bool building_ = false;
  float loudest_ = -200;
};

}  // namespace tactus::detect
