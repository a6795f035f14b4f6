#pragma once

#include <optional>

#include "daemon/detection/spectrum.hpp"

namespace tactus::detect {

/// A sound that starts abruptly, well above what came just before.
struct Hit {
  /// Power is measured in the signal, where a kick stands out of hiss, and in its slope, where a tick stands
  /// out of hum.
  enum View : std::uint8_t { signal, slope };

  double time = 0;               ///< In seconds, to a millisecond.
  std::array<float, 2> power{};  ///< What its first 20 ms add, in each view.
  std::array<float, 2> rise{};   ///< Its peak power over that of the moments before, in each view.
  Bands timbre{};                ///< What it adds to the spectrum, as a unit vector.

  View clearest() const { return rise[slope] > rise[signal] ? slope : signal; }
};

/// Allocates nothing.
class HitFinder {
 public:
  /// Any hit that began in the frame before last. `bands` is the wide spectrum of `frame`.
  std::optional<Hit> next(Frame frame, const Bands& bands);

 private:
  /// In a frame. Each is a millisecond.
  static constexpr int blocks = 20;
  /// The frame that is searched, with one before it and two after.
  static constexpr int frames = 4;

  void append(Frame frame, const Bands& bands);
  std::optional<Hit> hit_from(int block) const;
  bool belongs_to_latest(const Hit& hit) const;

  std::array<std::array<float, frames * blocks>, 2> power_{};
  std::array<Bands, frames> spectra_{};
  std::array<float, 2> held_{};  ///< The fading peak of the power before the block that is searched.
  float last_sample_ = 0;
  std::int64_t first_block_ = -frames * blocks;  ///< Of `power_`, counted from the start of the audio.
  Hit latest_{.time = -1e9};
};

}  // namespace tactus::detect
