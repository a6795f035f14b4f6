#include "daemon/detection/clicks/hit_finder.hpp"

#include <Eigen/Core>

namespace tactus::detect {
namespace {

constexpr double block_seconds = 0.001;
constexpr int block_samples = sample_rate / 1000;

/// A hit has this many times the power that was held `attack` blocks earlier.
constexpr float least_rise = 4;
constexpr int attack = 5;
/// In each block: slow enough to bridge the cycles of mains hum, and faster than a room's decay.
constexpr float fade = 0.97F;
/// -120 dB, which stands in for digital silence.
constexpr float least_power = 1e-12F;

/// A hit starts where it reaches this share of the peak of its first blocks. Resamplers and lossy codecs
/// smear a little of it ahead.
constexpr float start_share = 0.1F;
constexpr int peak_blocks = 25;

// What follows a hit is part of it for so long, and for longer if it has under this share of its power.
constexpr double shortest_gap = 0.05;
constexpr double longest_echo = 1.6;
constexpr float echo_share = 0.015F;

template <int size>
Eigen::Map<const Eigen::Array<float, size, 1>> values_at(const float& first) {
  return Eigen::Map<const Eigen::Array<float, size, 1>>(&first);
}

/// Bands are means over their bins, so each counts by its width.
const Bands band_weights = [] {
  Bands weights{};
  for (int band = 0; band < band_count; ++band) {
    weights[band] = static_cast<float>(std::sqrt(band_hertz(band + 1) - band_hertz(band - 1)));
  }
  return weights;
}();

}  // namespace

void HitFinder::append(Frame frame, const Bands& bands) {
  first_block_ += blocks;
  std::shift_left(spectra_.begin(), spectra_.end(), 1);
  spectra_.back() = bands;

  Eigen::Array<float, frame_samples, 1> slope;
  slope << frame[0] - last_sample_,
      values_at<frame_samples - 1>(frame[1]) - values_at<frame_samples - 1>(frame[0]);
  last_sample_ = frame.back();
  for (const Hit::View view : {Hit::signal, Hit::slope}) {
    const float* samples = view == Hit::signal ? frame.data() : slope.data();
    auto* block = std::shift_left(power_[view].data(), power_[view].data() + power_[view].size(), blocks);
    for (int first = 0; first < frame_samples; first += block_samples) {
      *block++ = values_at<block_samples>(samples[first]).square().mean();
    }
  }
}

std::optional<Hit> HitFinder::hit_from(int block) const {
  Hit hit;
  for (const Hit::View view : {Hit::signal, Hit::slope}) {
    hit.rise[view] = values_at<peak_blocks>(power_[view][block]).maxCoeff() / held_[view];
  }
  const Hit::View clearest = hit.clearest();
  if (power_[clearest][block] < held_[clearest] * std::lerp(1.0F, hit.rise[clearest], start_share))
    return std::nullopt;

  hit.time = (static_cast<double>(first_block_ + block) + 0.5) * block_seconds;
  for (const Hit::View view : {Hit::signal, Hit::slope}) {
    // A block early, for a start that straddles two.
    const float after = values_at<blocks>(power_[view][block - 1]).mean();
    const float before = values_at<blocks - 1>(power_[view][block - blocks]).mean();
    hit.power[view] = std::max(after - before, least_power);
  }
  Eigen::Map<Eigen::Array<float, band_count, 1>> timbre(hit.timbre.data());
  for (int frame = 1; frame < frames; ++frame) {
    timbre += (values_at<band_count>(spectra_[frame][0]) - values_at<band_count>(spectra_[0][0])).max(0);
  }
  timbre *= values_at<band_count>(band_weights[0]);
  timbre.matrix().normalize();
  return hit;
}

bool HitFinder::belongs_to_latest(const Hit& hit) const {
  const double gap = hit.time - latest_.time;
  const bool is_echo = hit.power[Hit::signal] < echo_share * latest_.power[Hit::signal] &&
                       hit.power[Hit::slope] < echo_share * latest_.power[Hit::slope];
  // A beep that is cut off ends with a tick.
  const bool is_end = latest_.rise[Hit::signal] > 2 * least_rise && hit.rise[Hit::signal] < least_rise &&
                      held_[Hit::signal] > latest_.power[Hit::signal] / 2;
  return gap < shortest_gap || (gap < longest_echo && (is_echo || is_end));
}

std::optional<Hit> HitFinder::next(Frame frame, const Bands& bands) {
  append(frame, bands);
  std::optional<Hit> found;
  for (int block = blocks; block < 2 * blocks; ++block) {
    bool rises = false;
    for (const Hit::View view : {Hit::signal, Hit::slope}) {
      held_[view] = std::max({held_[view] * fade, power_[view][block - attack], least_power});
      rises = rises || power_[view][block] > least_rise * held_[view];
    }
    if (!rises || found) continue;
    if (const auto hit = hit_from(block); hit && !belongs_to_latest(*hit)) found = latest_ = *hit;
  }
  return found;
}

}  // namespace tactus::detect
