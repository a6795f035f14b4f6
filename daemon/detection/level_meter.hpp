#pragma once

#include "daemon/detection/detector.hpp"
#include "daemon/detection/spectrum.hpp"

namespace tactus::detect {

/// Measures what meters and sound-reactive visuals show.
class LevelMeter {
 public:
  LevelMeter();

  /// Takes the input at its own rate and before the gain, where clipping shows.
  void watch(std::span<const float> samples);
  InputLevels next(Frame frame, const Bands& bands);

 private:
  /// Scales a level by its recent highest, and lets it fall slowly enough for the eye.
  struct AutoLevel {
    float next(float level, float least_ceiling);
    float ceiling = 0;
    float shown = 0;
  };

  bool is_onset(const Bands& bands);

  std::array<int, band_count> range_of_band_{};
  AutoLevel loudness_;
  std::array<AutoLevel, 3> ranges_{};
  int full_scale_run_ = 0;
  int clipping_frames_ = 0;
  Bands held_{};
  float usual_rise_ = 0;
  int frames_since_onset_ = frame_rate;
};

}  // namespace tactus::detect
