#include "daemon/analysis/notes/onset_times.hpp"

#include <numeric>

#include "daemon/detection/fourier.hpp"

namespace tactus::charting {
namespace {

constexpr int flux_window = 1024;
constexpr int flux_hop = sample_rate / 100;
/// In hops: how far back a spectrum is compared, and how far a peak must be from a higher one.
constexpr std::ptrdiff_t lag = 2;
constexpr std::ptrdiff_t peak_reach = 4;
/// The flux peaks this many samples before a sound reaches the middle of the window.
constexpr std::ptrdiff_t flux_lead = 24;
/// A band that is this far under the loudest nearby is masked, and so is all under about -80 dBFS.
constexpr float masked = 0.02F;
constexpr float inaudible = 1e-4F;
/// A peak counts if it is over the sum of these: a constant, and a multiple of the flux around it.
constexpr float least_flux = 1.5F;
constexpr float over_usual = 1.5F;

using Spectrogram = std::vector<std::vector<float>>;

template <class Values>
auto stretch_around(const Values& values, std::ptrdiff_t middle, std::ptrdiff_t reach) {
  const std::ptrdiff_t first = std::max<std::ptrdiff_t>(middle - reach, 0);
  return std::span(values).subspan(first, std::min(middle + reach + 1, std::ssize(values)) - first);
}

/// Bands of a bin or a semitone, whichever is wider.
Spectrogram bands_of(std::span<const float> samples) {
  detect::Fourier fourier(flux_window);
  Spectrogram frames;
  for (std::ptrdiff_t middle = 0; middle < std::ssize(samples); middle += flux_hop) {
    const std::vector<float> bins = fourier.around(samples, middle);
    std::vector<float>& bands = frames.emplace_back();
    for (std::ptrdiff_t bin = 2, width = 1; bin + width < std::ssize(bins);
         bin += width, width = 1 + bin / 24) {
      const auto first = bins.begin() + bin;
      bands.push_back(std::sqrt(std::inner_product(first, first + width, first, 0.0F)));
    }
  }
  return frames;
}

/// How much each frame has gained, summed over its bands on a scale of loudness.
std::vector<float> flux_of(const Spectrogram& frames) {
  std::vector<float> loudest(frames.size());
  std::ranges::transform(frames, loudest.begin(), [](const auto& bands) { return std::ranges::max(bands); });
  std::vector<float> flux(frames.size());
  for (std::ptrdiff_t frame = lag + 2; frame < std::ssize(frames); ++frame) {
    const float floor = std::max(std::ranges::max(stretch_around(loudest, frame, 30)) * masked, inaudible);
    for (std::ptrdiff_t band = 0; band < std::ssize(frames[frame]); ++band) {
      // Against the next bands and earlier frames too, since vibrato and beating start nothing.
      const float before = std::max({std::ranges::max(stretch_around(frames[frame - lag], band, 1)),
                                     frames[frame - lag - 1][band], frames[frame - lag - 2][band]});
      const float now = frames[frame][band];
      if (now > before) flux[frame] += std::log((now + floor) / (before + floor));
    }
  }
  return flux;
}

float median_of(std::span<const float> values) {
  std::vector<float> sorted(values.begin(), values.end());
  const auto middle = sorted.begin() + std::ssize(sorted) / 2;
  std::ranges::nth_element(sorted, middle);
  return *middle;
}

}  // namespace

std::vector<Rise> find_rises(std::span<const float> samples) {
  const std::vector<float> flux = flux_of(bands_of(samples));
  std::vector<Rise> rises;
  for (std::ptrdiff_t frame = 1; frame + 1 < std::ssize(flux); ++frame) {
    if (&*std::ranges::max_element(stretch_around(flux, frame, peak_reach)) != &flux[frame]) continue;
    const float clarity =
        flux[frame] / (least_flux + over_usual * median_of(stretch_around(flux, frame, 15)));
    if (clarity < 1) continue;
    // The top of the parabola through the peak and its neighbours.
    const float bend = flux[frame - 1] - 2 * flux[frame] + flux[frame + 1];
    const float shift = bend < 0 ? (flux[frame - 1] - flux[frame + 1]) / (2 * bend) : 0;
    rises.push_back({frame * flux_hop + std::lround(shift * flux_hop) + flux_lead, clarity});
  }
  return rises;
}

}  // namespace tactus::charting
