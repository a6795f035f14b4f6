#include "daemon/recognition/print.hpp"

#include <numeric>

namespace tactus::recognition {
namespace {

/// The values that four bits stand for.
constexpr std::array<std::int16_t, 16> steps{-48, -34, -24, -16, -10, -5, 0,  5,
                                             11,  18,  27,  38,  52,  70, 92, 120};

template <int Quarters>
double edge_of(int edge) {
  constexpr double lowest_hertz = 123.47;
  return lowest_hertz * std::exp2((edge - 1 - Rises::margin + Quarters / 4.0) / 12) *
         detect::FilterBank::window / (rows_per_second * row_samples);
}

int step_of(int value) {
  return static_cast<int>(
      std::ranges::min_element(steps, {}, [value](int step) { return std::abs(step - value); }) -
      steps.begin());
}

}  // namespace

double seconds_of(double row) {
  return (row + 1 - detect::FilterBank::window / 2.0 / row_samples) / rows_per_second;
}

Rises::Rises(int quarters)
    : bank_(bands, std::array{edge_of<0>, edge_of<1>, edge_of<2>, edge_of<3>}.at(quarters)) {}

Rises::Bands Rises::next(std::span<const float> samples) {
  std::array<float, bands> rises{};
  bank_.next(samples, rises);
  const float loudness = std::accumulate(rises.begin(), rises.end(), 0.0F) / bands;
  loudness_ = std::max(loudness_ + (loudness - loudness_) / rows_per_second, loudness / 2);
  // What is far below the rest is lost in a room, and so must not count on the line.
  const float floor = 0.1F * loudness_ + 1e-6F;
  std::array<float, bands + 1> sums{};
  for (int band = 0; band < bands; ++band) {
    const float level = std::log(rises[band] + floor);
    level_[band] += (level - level_[band]) * 0.1F;
    const float rise = std::clamp(level - level_[band], 0.0F, 2.0F);
    usual_rise_[band] += (rise - usual_rise_[band]) * 0.01F;
    rises[band] = rise - usual_rise_[band];
    sums[band + 1] = sums[band] + rises[band];
  }
  // A drum raises its neighbours too, and sounds much the same in every song.
  constexpr int neighbours = 5;
  Bands out{};
  for (int band = 0; band < bands; ++band) {
    const int low = std::max(band - neighbours, 0);
    const int high = std::min(band + neighbours + 1, bands);
    const float around = (sums[high] - sums[low]) / static_cast<float>(high - low);
    out[band] = static_cast<std::int16_t>(std::lrint(100 * (rises[band] - 0.75F * around)));
  }
  return out;
}

void Printer::feed(std::span<const float> samples) {
  framer_.feed(samples, 1, [&](std::span<const float> frame) {
    const Rises::Bands bands = rises_.next(frame);
    for (int band = Rises::margin; band < Rises::margin + row_bands; band += 2)
      rows_.push_back(static_cast<std::uint8_t>(step_of(bands[band]) + 16 * step_of(bands[band + 1])));
  });
}

Print::Print(std::span<const std::uint8_t> packed) : rows_(packed.size() * 2 / row_bands + 2 * silence) {
  for (int index = 0; index < size(); ++index, packed = packed.subspan(row_bands / 2)) {
    Row& row = rows_[slot_of(index)];
    for (std::size_t pair = 0; pair < row_bands / 2; ++pair) {
      row[2 * pair] = steps[packed[pair] % 16];
      row[2 * pair + 1] = steps[packed[pair] / 16];
    }
  }
  energies_.reserve(rows_.size() + 1);
  energies_.push_back(0);
  for (int index = -silence; index < size() + silence; ++index)
    energies_.push_back(energies_.back() + dot(row(index).data(), row(index).data()));
}

void Heard::add(std::span<const float> samples) {
  auto& frame = frames_[slot_of(now_++)];
  for (std::size_t quarters = 0; quarters < frame.size(); ++quarters)
    frame[quarters] = rises_[quarters].next(samples);
}

}  // namespace tactus::recognition
