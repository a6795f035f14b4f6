// Magnitudes in bands, over a Hann window that ends with the latest frame. These allocate only when made.
#pragma once

#include "daemon/detection/fourier.hpp"
#include "daemon/detection/frame.hpp"

namespace tactus::detect {

inline constexpr int band_count = 48;
inline constexpr int note_count = 60;
using Bands = std::array<float, band_count>;
using Notes = std::array<float, note_count>;

double band_hertz(int band);

/// Slides a window over samples, and weighs its bins with triangles.
class FilterBank {
 public:
  static constexpr int window = 1024;

  /// Band n rises from edge n to edge n + 1 and falls to edge n + 2. Edges are in bins.
  FilterBank(int bands, double (*edge)(int));
  void next(std::span<const float> samples, std::span<float> bands);

 private:
  struct Triangle {
    int first_bin = 0;
    std::vector<float> weights;
  };

  Fourier fourier_{window};
  std::array<float, window> history_{};
  std::vector<Triangle> triangles_;
};

/// From 41 Hz to 10 kHz, over 43 ms.
class Spectrum {
 public:
  Spectrum();
  const Bands& next(Frame frame);

 private:
  FilterBank bank_;
  Bands bands_{};
};

/// The five octaves from 55 Hz on, over 171 ms.
class Semitones {
 public:
  /// The samples are thinned out by this, through a filter of so many taps.
  static constexpr int slower = 4;
  static constexpr int taps = 32;

  Semitones();
  const Notes& next(Frame frame);

 private:
  FilterBank bank_;
  std::array<float, taps> filter_{};
  std::array<float, taps - slower + frame_samples> samples_{};
  Notes notes_{};
};

}  // namespace tactus::detect
