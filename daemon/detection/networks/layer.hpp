#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <stdexcept>

#include "daemon/detection/vectors.hpp"

namespace tactus::detect {

/// Gives each bfloat16 of a file in turn, which is the upper half of a float.
class WeightReader {
 public:
  explicit WeightReader(std::span<const unsigned char> file) : rest_(file) {}

  std::uint32_t next() {
    if (rest_.size() < 2) throw std::logic_error("the weights are too few for their network");
    const auto bits = static_cast<std::uint32_t>(rest_[0] | rest_[1] << 8);
    rest_ = rest_.subspan(2);
    return bits;
  }
  void finish() const {
    if (!rest_.empty()) throw std::logic_error("the weights are too many for their network");
  }

 private:
  std::span<const unsigned char> rest_;
};

/// A matrix and a bias. Reading the matrix takes longer than the arithmetic, so it stays in 16 bits: a word
/// holds one row of a column's first half, and one of its second. `sparse` is for inputs that follow a ReLU,
/// half of which are zero.
template <int rows, int columns, bool sparse = false>
class Layer {
 public:
  void read(WeightReader& reader) {
    for (int row = 0; row < rows; ++row) {
      for (auto& column : columns_) column[row % half] |= reader.next() << (row < half ? 0U : 16U);
    }
    for (int row = 0; row < rows; ++row) bias_[row] = std::bit_cast<float>(reader.next() << 16U);
  }

  template <class Vectors>
  [[gnu::always_inline]] void apply(const std::array<float, columns>& input,
                                    std::array<float, rows>& output) const {
    std::array<int, columns> used;
    int count = sparse ? 0 : columns;
    for (int column = 0; sparse && column < columns; ++column) {
      used[count] = column;
      count += input[column] != 0;
    }
    // As many sums at a time as the registers hold.
    constexpr int width = half / 8;
    std::array<float, 2 * half> sums;
    for (int first = 0; first < half; first += width * Vectors::lanes) {
      typename Vectors::Floats low[width]{};
      typename Vectors::Floats high[width]{};
      for (int i = 0; i < count; ++i) {
        const int column = sparse ? used[i] : i;
#pragma GCC unroll 8
        for (int part = 0; part < width; ++part) {
          typename Vectors::Words words;
          std::memcpy(&words, &columns_[column][first + part * Vectors::lanes], sizeof words);
          low[part] += reinterpret_cast<typename Vectors::Floats>(words << 16U) * input[column];
          high[part] += reinterpret_cast<typename Vectors::Floats>(words & 0xffff0000U) * input[column];
        }
      }
#pragma GCC unroll 8
      for (int part = 0; part < width; ++part) {
        // From copies: a sum whose address is taken would be kept in memory.
        const auto lower = low[part];
        const auto higher = high[part];
        std::memcpy(&sums[first + part * Vectors::lanes], &lower, sizeof lower);
        std::memcpy(&sums[half + first + part * Vectors::lanes], &higher, sizeof higher);
      }
    }
    for (int row = 0; row < rows; ++row) output[row] = sums[row] + bias_[row];
  }

 private:
  static constexpr int half = (rows + 15) / 16 * 8;
  alignas(32) std::array<std::array<std::uint32_t, half>, columns> columns_{};
  std::array<float, rows> bias_{};
};

}  // namespace tactus::detect
