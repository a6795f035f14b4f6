// The network's input. training/features.py defines it, and a test holds the two together.
#pragma once

#include <array>
#include <memory>
#include <numeric>

#include "daemon/detection/frame.hpp"

namespace tactus::detect {

inline constexpr int band_count = 48;
using Bands = std::array<float, band_count>;
using Features = std::array<float, 128>;

double band_hertz(int band);

/// How much the bands rose in this frame.
inline float onset_strength(const Features& features) {
  return std::accumulate(&features[band_count], &features[2 * band_count], 0.0F);
}

/// Magnitudes in bands, over a Hann window that ends with the latest frame. Allocates only when made.
class Spectrum {
 public:
  enum class Scale { wide, semitones };
  explicit Spectrum(Scale scale);
  ~Spectrum();

  const Bands& next(Frame frame);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Compresses the spectrum against its recent level, which makes the result the same at any gain, and adds
/// how it and the harmony change. Allocates only when made.
class FeatureExtractor {
 public:
  FeatureExtractor();
  ~FeatureExtractor();

  /// `wide` is the frame's spectrum on that scale.
  const Features& next(Frame frame, const Bands& wide);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::detect
