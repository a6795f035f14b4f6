// The detection worker's half of listening: samples in, estimates out.
#pragma once

#include <tactus/time.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tactus {

struct ListenSettings {
  std::string tracker;  ///< Empty for the default.
  Bpm lowest{55};
  Bpm highest{215};
  double gain_db = 0;
};

/// What the input sounds like. Levels run from 0 to 1.
struct InputLevels {
  float peak = 0;  ///< Of the raw input after the gain, for a meter.
  float loudness = 0;
  float bass = 0;
  float mid = 0;
  float treble = 0;
  bool onset = false;
  bool clipping = false;
};

/// What the audio up to `heard` suggests. Positions count from the first sample fed.
struct Estimate {
  Position heard;
  InputLevels levels;
};

/// Belongs to one thread.
class Detector {
 public:
  /// Throws `Error` for an unknown tracker.
  Detector(const ListenSettings& settings, int sample_rate);
  ~Detector();

  /// Takes the next mono samples, any number of them, and appends the estimates that they complete.
  void feed(std::span<const float> samples, std::vector<Estimate>& estimates);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus
