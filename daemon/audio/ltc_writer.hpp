#pragma once

#include <array>
#include <span>

#include "daemon/actions/sound_command.hpp"

namespace tactus {

/// LTC as a function of the song's position, so that it keeps to the sound through loops, seeks and speeds,
/// and goes on while a disk is slow. It belongs to the callback.
class LtcWriter {
 public:
  explicit LtcWriter(int rate) : rate_(rate) {}

  /// It takes the place of those for its frame and later ones.
  void plan(const SwitchTimecode& change);
  void write(std::int64_t first, std::span<float> samples);

 private:
  static constexpr int half_bits = 160;

  float sample_at(std::int64_t frame);
  void spell(std::int64_t frame, TimecodeRate rate);

  double rate_;
  std::array<SwitchTimecode, 80> plans_{};  ///< By frame. The first is in force.
  std::size_t count_ = 1;
  std::pair<std::int64_t, TimecodeRate> spelt_{-1, {}};
  std::array<float, half_bits> levels_{};
};

}  // namespace tactus
