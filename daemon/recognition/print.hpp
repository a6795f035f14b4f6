// What recognition keeps of a sound: 50 times a second, how much each semitone has just risen.
//
// Rises survive an equaliser, a room and a change of level, which the levels themselves do not.
#pragma once

#include "daemon/detection/spectrum.hpp"

namespace tactus::recognition {

inline constexpr int rows_per_second = detect::frame_rate;
inline constexpr int row_samples = 240;
inline constexpr int row_bands = 64;
using Row = std::array<std::int16_t, row_bands>;

/// In quarters of a semitone, up to this far each way.
inline constexpr int widest_pitch = 8;

/// The moment that a row stands for, which is the middle of its window.
double seconds_of(double row);

/// The rises of a row's bands and two more on each side, all tuned up by so many quarters of a semitone.
class Rises {
 public:
  static constexpr int margin = widest_pitch / 4;
  static constexpr int bands = row_bands + 2 * margin;
  using Bands = std::array<std::int16_t, bands>;

  explicit Rises(int quarters);
  Bands next(std::span<const float> samples);

 private:
  detect::FilterBank bank_;
  float loudness_ = 0;
  std::array<float, bands> level_{};
  std::array<float, bands> usual_rise_{};
};

/// A song's rows, at four bits a band.
using PackedRows = std::vector<std::uint8_t>;

/// Makes those from mono audio.
class Printer {
 public:
  explicit Printer(int rate) : framer_(rate) {}
  void feed(std::span<const float> samples);
  const PackedRows& rows() const { return rows_; }

 private:
  detect::FramerOf<row_samples> framer_;
  Rises rises_{0};
  PackedRows rows_;
};

/// A song's rows, with silence before and after them. Immutable.
class Print {
 public:
  static constexpr int silence = 256;

  explicit Print(std::span<const std::uint8_t> packed);

  int size() const { return static_cast<int>(rows_.size()) - 2 * silence; }
  /// Every second row after it follows in memory, which is enough for a rough comparison.
  const Row& row(int index) const { return rows_[slot_of(index)]; }
  /// The sum of the squares, from `first` up to `last`.
  double energy(int first, int last) const { return energies_[place_of(last)] - energies_[place_of(first)]; }

 private:
  std::size_t place_of(int index) const {
    return static_cast<std::size_t>(std::clamp(index + silence, 0, static_cast<int>(rows_.size()) - 1));
  }

  std::size_t slot_of(int index) const {
    return place_of(index) / 2 + place_of(index) % 2 * ((rows_.size() + 1) / 2);
  }

  std::vector<Row> rows_;
  std::vector<double> energies_;  ///< Of all rows before each.
};

inline int dot(const std::int16_t* a, const std::int16_t* b, int count = row_bands) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

/// The latest of the input, at every pitch. Its rows are called frames, and count from the first.
class Heard {
 public:
  static constexpr int kept = 512;

  void add(std::span<const float> samples);
  int now() const { return now_; }
  /// `row_bands` values that would be a song's, if it were played so much higher. Before frame 0 is silence.
  const std::int16_t* at(int frame, int pitch) const {
    const auto shift = static_cast<unsigned>(pitch + widest_pitch);
    return &frames_[slot_of(frame)][shift % 4][shift / 4];
  }
  static std::size_t slot_of(int frame) { return static_cast<unsigned>(frame) % kept; }

 private:
  std::array<Rises, 4> rises_{Rises(0), Rises(1), Rises(2), Rises(3)};
  std::vector<std::array<Rises::Bands, 4>> frames_{kept};
  int now_ = 0;
};

}  // namespace tactus::recognition
