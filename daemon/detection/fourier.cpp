#include "daemon/detection/fourier.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

#include "daemon/detection/vectors.hpp"

namespace tactus::detect {
namespace {

/// Where a transform in place leaves each of its results: at the index with the bits reversed.
std::vector<std::size_t> result_order(std::size_t size) {
  std::vector<std::size_t> order(size);
  for (std::size_t i = 1; i < size; ++i) order[i] = order[i / 2] / 2 + (i % 2) * size / 2;
  return order;
}

}  // namespace

Fourier::Fourier(int size)
    : bins_(size / 2),
      rows_(std::size_t{1} << (std::countr_zero(bins_) / 2)),
      window_(size),
      turns_(bins_),
      twiddles_(bins_),
      row_order_(result_order(rows_)),
      column_order_(result_order(bins_ / rows_)),
      first_(bins_),
      second_(bins_),
      magnitudes_(bins_) {
  const auto angle_of = [&](std::size_t steps) {
    return -2 * std::numbers::pi * static_cast<double>(steps) / size;
  };
  const auto set = [&](Complex& table, std::size_t i, std::size_t steps) {
    table.real[i] = static_cast<float>(std::cos(angle_of(steps)));
    table.imaginary[i] = static_cast<float>(std::sin(angle_of(steps)));
  };
  for (int i = 0; i < size; ++i) window_[i] = static_cast<float>((1 - std::cos(angle_of(i))) * 2 / size);
  for (std::size_t i = 0; i < bins_; ++i) {
    set(turns_, i, i);
    set(twiddles_, i, 2 * (i / rows_) * (i % rows_));
  }
}

template <class Vectors>
[[gnu::always_inline]] inline void Fourier::transform_columns(Complex& table, std::size_t rows) const {
  using Floats = typename Vectors::Floats;
  const std::size_t width = bins_ / rows;
  float* const real = table.real.data();
  float* const imaginary = table.imaginary.data();
  for (std::size_t half = rows / 2; half > 0; half /= 2) {
    for (std::size_t step = 0; step < half; ++step) {
      const float cosine = turns_.real[step * (bins_ / half)];
      const float sine = turns_.imaginary[step * (bins_ / half)];
      for (std::size_t row = step; row < rows; row += 2 * half) {
        for (std::size_t a = row * width; a < (row + 1) * width; a += Vectors::lanes) {
          const std::size_t b = a + half * width;
          Floats a_real, a_imaginary, b_real, b_imaginary;
          std::memcpy(&a_real, real + a, sizeof(Floats));
          std::memcpy(&a_imaginary, imaginary + a, sizeof(Floats));
          std::memcpy(&b_real, real + b, sizeof(Floats));
          std::memcpy(&b_imaginary, imaginary + b, sizeof(Floats));
          const Floats sum_real = a_real + b_real;
          const Floats sum_imaginary = a_imaginary + b_imaginary;
          const Floats turned_real = (a_real - b_real) * cosine - (a_imaginary - b_imaginary) * sine;
          const Floats turned_imaginary = (a_real - b_real) * sine + (a_imaginary - b_imaginary) * cosine;
          std::memcpy(real + a, &sum_real, sizeof(Floats));
          std::memcpy(imaginary + a, &sum_imaginary, sizeof(Floats));
          std::memcpy(real + b, &turned_real, sizeof(Floats));
          std::memcpy(imaginary + b, &turned_imaginary, sizeof(Floats));
        }
      }
    }
  }
}

template <class Vectors>
[[gnu::always_inline]] inline void Fourier::transform(std::span<const float> samples) {
  const std::size_t columns = bins_ / rows_;
  float* const real = first_.real.data();
  float* const imaginary = first_.imaginary.data();
  for (std::size_t i = 0; i < bins_; ++i) {
    real[i] = samples[2 * i] * window_[2 * i];
    imaginary[i] = samples[2 * i + 1] * window_[2 * i + 1];
  }
  transform_columns<Vectors>(first_, rows_);
  for (std::size_t row = 0; row < rows_; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      second_.real[column * rows_ + row] = real[row_order_[row] * columns + column];
      second_.imaginary[column * rows_ + row] = imaginary[row_order_[row] * columns + column];
    }
  }
  for (std::size_t i = 0; i < bins_; ++i) {
    const float x = second_.real[i];
    const float y = second_.imaginary[i];
    second_.real[i] = x * twiddles_.real[i] - y * twiddles_.imaginary[i];
    second_.imaginary[i] = x * twiddles_.imaginary[i] + y * twiddles_.real[i];
  }
  transform_columns<Vectors>(second_, columns);
  for (std::size_t column = 0; column < columns; ++column) {
    std::copy_n(&second_.real[column_order_[column] * rows_], rows_, real + column * rows_);
    std::copy_n(&second_.imaginary[column_order_[column] * rows_], rows_, imaginary + column * rows_);
  }

  // A bin and its mirror image part the even samples' spectrum from the odd ones'.
  for (std::size_t bin = 1; bin < bins_; ++bin) {
    const std::size_t mirror = bins_ - bin;
    const float odd_real = imaginary[bin] + imaginary[mirror];
    const float odd_imaginary = real[mirror] - real[bin];
    const float x =
        real[bin] + real[mirror] + odd_real * turns_.real[bin] - odd_imaginary * turns_.imaginary[bin];
    const float y = imaginary[bin] - imaginary[mirror] + odd_real * turns_.imaginary[bin] +
                    odd_imaginary * turns_.real[bin];
    magnitudes_[bin] = std::sqrt(x * x + y * y) / 2;
  }
}

const std::vector<float>& Fourier::of(std::span<const float> samples) {
  with_widest_vectors([&]<class Vectors>(Vectors)
                          __attribute__((always_inline)) { transform<Vectors>(samples); });
  return magnitudes_;
}

std::vector<float> Fourier::around(std::span<const float> samples, std::ptrdiff_t middle) {
  std::vector<float> part(window_.size());
  const std::ptrdiff_t first = middle - std::ssize(part) / 2;
  const std::ptrdiff_t end = std::min(std::ssize(part), std::ssize(samples) - first);
  for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(-first, 0); i < end; ++i) part[i] = samples[first + i];
  return of(part);
}

}  // namespace tactus::detect
