#include "daemon/detection/level_meter.hpp"

#include <Eigen/Core>

#include <algorithm>

namespace tactus::detect {
namespace {

/// -60 dB. Automatic level stops here, so that hiss is not shown as loud.
constexpr float quietest = 1e-3F;
constexpr float full_scale = 0.999F;

}  // namespace

LevelMeter::LevelMeter() {
  for (int band = 0; band < band_count; ++band) {
    range_of_band_[band] = (band_hertz(band) > 250 ? 1 : 0) + (band_hertz(band) > 4000 ? 1 : 0);
  }
}

float LevelMeter::AutoLevel::next(float level, float least_ceiling) {
  ceiling = std::max({level, ceiling * 0.998F, least_ceiling});
  shown = std::max(level / ceiling, shown > 1e-3F ? shown * 0.8F : 0);
  return shown;
}

void LevelMeter::watch(std::span<const float> samples) {
  // A mastered song touches full scale; only a flat top is clipping.
  if (std::ranges::count_if(samples, [](float sample) { return std::abs(sample) >= full_scale; }) == 0) {
    full_scale_run_ = samples.empty() ? full_scale_run_ : 0;
    return;
  }
  for (const float sample : samples) {
    full_scale_run_ = std::abs(sample) >= full_scale ? std::min(full_scale_run_ + 1, 3) : 0;
    if (full_scale_run_ == 3) clipping_frames_ = frame_rate / 2;
  }
}

bool LevelMeter::is_onset(const Bands& bands) {
  float rise = 0;
  float total = 0;
  for (int band = 0; band < band_count; ++band) {
    const float level = std::sqrt(bands[band] + 1e-12F);
    rise += std::max(level - held_[band], 0.0F);
    total += level;
    held_[band] = std::max(level, held_[band] * 0.93F);
  }
  const bool onset = frames_since_onset_ >= 4 && rise > 2 * usual_rise_ + 0.08F * total;
  usual_rise_ += 0.04F * (rise - usual_rise_);
  frames_since_onset_ = onset ? 0 : std::min(frames_since_onset_ + 1, frame_rate);
  return onset;
}

InputLevels LevelMeter::next(Frame frame, const Bands& bands) {
  InputLevels levels;
  const Eigen::Map<const Eigen::Array<float, frame_samples, 1>> samples(frame.data());
  levels.peak = std::min(samples.abs().maxCoeff(), 1.0F);
  levels.rms = std::min(std::sqrt(samples.square().mean()), 1.0F);
  levels.loudness = loudness_.next(levels.rms, quietest);

  // Bands are means over their bins, so each counts by its width.
  std::array<float, 3> power{};
  static const Bands widths = [] {
    Bands bins{};
    for (int band = 0; band < band_count; ++band) {
      bins[band] = static_cast<float>((band_hertz(band + 1) - band_hertz(band - 1)) / 2 * 1024 / sample_rate);
    }
    return bins;
  }();
  for (int band = 0; band < band_count; ++band) {
    power[range_of_band_[band]] += bands[band] * bands[band] * widths[band];
  }
  // A range that holds next to nothing stays low, however steady it is.
  const float least = std::max(quietest, 0.03F * loudness_.ceiling);
  levels.bass = ranges_[0].next(std::sqrt(power[0]), least);
  levels.mid = ranges_[1].next(std::sqrt(power[1]), least);
  levels.treble = ranges_[2].next(std::sqrt(power[2]), least);

  levels.onset = is_onset(bands) && levels.rms > quietest / 4;
  levels.clipping = clipping_frames_ > 0;
  clipping_frames_ = std::max(clipping_frames_ - 1, 0);
  return levels;
}

}  // namespace tactus::detect
