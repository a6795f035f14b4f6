#include "daemon/detection/spectrum.hpp"

#include <Eigen/Core>
#include <numbers>

namespace tactus::detect {
namespace {

double band_edge(int n) { return 9 * std::pow(480.0 / 9, n / (band_count + 1.0)) - 8; }

double note_edge(int n) {
  return 440 * std::exp2((n + 32 - 69) / 12.0) * FilterBank::window * Semitones::slower / sample_rate;
}

void slide(std::span<float> window, std::span<const float> samples) {
  std::ranges::copy(samples, std::shift_left(window.begin(), window.end(), std::ssize(samples)));
}

}  // namespace

double band_hertz(int band) { return band_edge(band + 1) * sample_rate / FilterBank::window; }

FilterBank::FilterBank(int bands, double (*edge)(int)) : triangles_(bands) {
  for (int band = 0; band < bands; ++band) {
    const double centre = edge(band + 1);
    const double below = std::max(centre - edge(band), 1.0);
    const double above = std::max(edge(band + 2) - centre, 1.0);
    auto& [first, weights] = triangles_[band];
    first = static_cast<int>(centre - below) + 1;
    for (int bin = first; bin <= static_cast<int>(centre + above); ++bin)
      weights.push_back(static_cast<float>(std::min(1 + (bin - centre) / below, 1 - (bin - centre) / above)));
    Eigen::Map<Eigen::ArrayXf> all(weights.data(), std::ssize(weights));
    all /= all.sum();
  }
}

void FilterBank::next(std::span<const float> samples, std::span<float> bands) {
  using Bins = Eigen::Map<const Eigen::ArrayXf>;
  slide(history_, samples);
  const std::vector<float>& magnitudes = fourier_.of(history_);
  std::ranges::transform(triangles_, bands.begin(), [&](const Triangle& triangle) {
    const auto size = std::ssize(triangle.weights);
    return (Bins(&magnitudes[triangle.first_bin], size) * Bins(triangle.weights.data(), size)).sum();
  });
}

Spectrum::Spectrum() : bank_(band_count, band_edge) {}

const Bands& Spectrum::next(Frame frame) {
  bank_.next(frame, bands_);
  return bands_;
}

Semitones::Semitones() : bank_(note_count, note_edge) {
  constexpr double pi = std::numbers::pi;
  for (int i = 0; i < taps; ++i) {
    const double angle = pi * (i - (taps - 1) / 2.0) / slower;
    filter_[i] = static_cast<float>(std::sin(angle) / angle * std::pow(std::sin(pi * (i + 0.5) / taps), 2));
  }
  Eigen::Map<Eigen::Array<float, taps, 1>> all(filter_.data());
  all /= all.sum();
}

const Notes& Semitones::next(Frame frame) {
  using Taps = Eigen::Map<const Eigen::Array<float, taps, 1>>;
  slide(samples_, frame);
  std::array<float, frame_samples / slower> slow;
  for (std::size_t i = 0; i < slow.size(); ++i)
    slow[i] = (Taps(&samples_[i * slower]) * Taps(filter_.data())).sum();
  bank_.next(slow, notes_);
  return notes_;
}

}  // namespace tactus::detect
