#include <tactus/motion.hpp>

#include <algorithm>
#include <numbers>

#include "lib/motion/ranges.hpp"

namespace tactus {
namespace {

/// Frames are cut into slices no longer than this, which is what makes all frame rates alike.
constexpr double longest_slice = 0.001;

void check(const Buoyancy& water, const Floater& floater) {
  check_finite("the water's level", water.level);
  check_range("the water's strength", water.strength, 0);
  check_range("gravity", water.gravity, 0);
  check_range("the water's damping", water.damping, 0, 0.999);
  check_range("the top speed", water.top_speed, 0);
  check_range("a wave's amplitude", water.wave_amplitude);
  check_range("a wave's frequency", water.wave_frequency, 0);
  if (water.wave_unit != WaveUnit::hertz && water.wave_unit != WaveUnit::per_beat) {
    throw Error("a wave's unit must be hertz or per_beat");
  }
  check_finite("a floater's height", floater.height);
  check_finite("a floater's speed", floater.speed);
  check_finite("a floater's wave phase", floater.wave_phase);
}

double seconds_of(Duration step) { return std::clamp(to_seconds(step), 0.0, 1.0); }

double depth_of(const Buoyancy& water, const Floater& floater) {
  return std::clamp(water.level - floater.height, 0.0, 1.0);
}

double damping_rate(const Buoyancy& water) { return -60 * std::log1p(-water.damping); }

double advance_wave(const Buoyancy& water, Floater& floater, const Frame& frame, double seconds) {
  double cycles = floater.wave_phase;
  if (water.wave_unit == WaveUnit::hertz) {
    cycles = floater.wave_phase = std::fmod(cycles + water.wave_frequency * seconds, 1);
  } else {
    cycles += water.wave_frequency * frame.beats.value;
  }
  return water.wave_amplitude * std::sin(2 * std::numbers::pi * cycles);
}

void watch_surface(const Buoyancy& water, Floater& floater) {
  const bool submerged = floater.height < water.level;
  if (water.stop_at_surface && floater.submerged && !submerged) floater.speed = std::min(floater.speed, 0.0);
  floater.submerged = submerged;
}

/// The wave fades in between the surface and the depth of rest, so that entering the water is smooth.
double wave_share(const Buoyancy& water, double depth) {
  if (depth == 0) return 0;
  const double at_rest = water.gravity < water.strength ? water.gravity / water.strength : 1;
  return depth < at_rest ? depth / at_rest : 1;
}

}  // namespace

Lift Buoyancy::lift(Floater& floater, const Frame& frame, Duration step) const {
  check(*this, floater);
  const double wave = advance_wave(*this, floater, frame, seconds_of(step));
  watch_surface(*this, floater);
  if (!floater.submerged) return {};
  return {strength * depth_of(*this, floater) + wave, damping_rate(*this)};
}

double Buoyancy::move(Floater& floater, const Frame& frame, Duration step) const {
  check(*this, floater);
  const double seconds = seconds_of(step);
  const int slices = std::max(static_cast<int>(std::ceil(seconds / longest_slice)), 1);
  const double half = seconds / slices / 2;
  const double kept = std::exp(-damping_rate(*this) * 2 * half);
  watch_surface(*this, floater);
  floater.speed = std::min(floater.speed, top_speed);
  for (int slice = 0; slice < slices; ++slice) {
    // Forces act in the middle of a slice, so that undamped water neither gains energy nor loses it.
    floater.height += floater.speed * half;
    const double depth = depth_of(*this, floater);
    const double push = (strength * depth - gravity) * half;
    floater.speed = std::min((floater.speed + push) * (depth > 0 ? kept : 1) + push, top_speed);
    floater.height += floater.speed * half;
    watch_surface(*this, floater);
  }
  const double wave = advance_wave(*this, floater, frame, seconds);
  return floater.height + wave * wave_share(*this, depth_of(*this, floater));
}

std::string_view to_string(WaveUnit unit) { return unit == WaveUnit::hertz ? "hertz" : "per_beat"; }

}  // namespace tactus
