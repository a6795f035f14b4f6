#pragma once

#include <memory>
#include <span>
#include <vector>

namespace tactus::detect {

/// The spectrum of a stretch of samples, under a Hann window. Not thread-safe.
class Fourier {
 public:
  /// `size` is a power of two.
  explicit Fourier(int size);
  ~Fourier();

  /// The magnitudes of `size / 2` bins, where a full sine has 1. Outside `samples` there is silence.
  std::vector<float> around(std::span<const float> samples, std::ptrdiff_t middle);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::detect
