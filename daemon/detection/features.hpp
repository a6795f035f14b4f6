// The frame network's input. tools/training/features.py defines it, and a test holds the two together.
#pragma once

#include <memory>
#include <numeric>

#include "daemon/detection/detail.hpp"
#include "daemon/detection/networks/network.hpp"
#include "daemon/detection/spectrum.hpp"

namespace tactus::detect {

using Features = Network<OfFrames>::Input;

/// How much the bands rose in this frame.
inline float onset_strength(const Features& features) {
  return std::accumulate(&features[band_count], &features[2 * band_count], 0.0F);
}

/// Compresses the spectrum against its recent level, which makes the result the same at any gain, and adds
/// how it and the harmony change. Allocates only when made.
class FeatureExtractor {
 public:
  FeatureExtractor();
  ~FeatureExtractor();

  const Features& next(const Bands& wide, const Notes& semitones);
  /// Of the latest frame.
  const Texture& texture() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

Weight weight_of(const Bands& bands, float kick);

}  // namespace tactus::detect
