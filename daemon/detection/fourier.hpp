#pragma once

#include <span>
#include <vector>

namespace tactus::detect {

/// The spectrum of a stretch of samples, under a Hann window. Not thread-safe.
///
/// aubio's transform uses no vectors, and took a fifth of all listening. This one takes pairs of samples as
/// complex numbers in a table, and transforms its columns and then its rows, each a vector's width at a time.
class Fourier {
 public:
  /// `size` is a power of two, from 128 on.
  explicit Fourier(int size);

  /// The magnitudes of `size / 2` bins, where a full sine has 1. Takes `size` samples, and does not allocate.
  const std::vector<float>& of(std::span<const float> samples);
  /// The same of a part of `samples`, outside of which there is silence.
  std::vector<float> around(std::span<const float> samples, std::ptrdiff_t middle);

 private:
  struct Complex {
    explicit Complex(std::size_t size) : real(size), imaginary(size) {}
    std::vector<float> real, imaginary;
  };

  template <class Vectors>
  void transform_columns(Complex& table, std::size_t rows) const;
  template <class Vectors>
  void transform(std::span<const float> samples);

  std::size_t bins_;
  std::size_t rows_;
  std::vector<float> window_;
  Complex turns_;     ///< Half a turn, in as many steps as there are bins.
  Complex twiddles_;  ///< For each cell, between the two passes.
  std::vector<std::size_t> row_order_, column_order_;
  Complex first_, second_;
  std::vector<float> magnitudes_;
};

}  // namespace tactus::detect
