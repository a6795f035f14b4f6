// The detection worker's half of listening: samples in, estimates out.
#pragma once

#include <tactus/time.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "daemon/detection/detail.hpp"

namespace tactus {

struct ListenSettings {
  std::string tracker;  ///< `network`, `aubio`, or empty for the default.
  Bpm lowest{55};
  Bpm highest{215};
  double gain_db = 0;
  std::optional<Meter> meter;  ///< Without it, the metre is heard.
};

/// What the input sounds like. Levels run from 0 to 1.
struct InputLevels {
  float peak = 0;  ///< Of the raw input after the gain, for a meter.
  float rms = 0;   ///< Likewise.
  // These four adapt to the input: 1 is the highest of about the last ten seconds.
  float loudness = 0;
  float bass = 0;
  float mid = 0;
  float treble = 0;
  bool onset = false;
  bool clipping = false;
};

/// Where a tracker believes the music to be.
struct HeardPulse {
  double phase = 0;  ///< How much of the current beat has passed, from 0 to 1.
  Bpm bpm;
  int beat_in_bar = 0;
  int beats_in_bar = 0;  ///< 0 from a tracker that hears no bars.
  float confidence = 0;  ///< From 0 to 1: how well the latest audio fits this pulse.
  float music = 0;       ///< From 0 to 1: how much it sounds like music, and not speech or noise.
};

/// What the audio up to `heard` suggests. Positions count from the first sample fed.
struct Estimate {
  Position heard;
  InputLevels levels;
  HeardPulse pulse;
  /// Nothing from aubio, or for a click track. Then the pulse's own count is all that is known.
  std::optional<detect::Detail> detail;
};

/// A detector gives one estimate for each such stretch of audio.
inline constexpr Duration estimate_interval = std::chrono::milliseconds{20};

/// Belongs to one thread.
class Detector {
 public:
  /// Throws `Error` for an unknown tracker.
  Detector(const ListenSettings& settings, int input_rate);
  ~Detector();

  /// Takes the next mono samples, any number of them, and appends the estimates that they complete.
  void feed(std::span<const float> samples, std::vector<Estimate>& estimates);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus
