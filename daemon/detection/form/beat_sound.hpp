// Bars, phrases and sections are found from whole beats, and not from frames. This gathers a beat's frames.
#pragma once

#include "daemon/detection/detail.hpp"

namespace tactus::detect {

class BeatSound {
 public:
  static constexpr int slots = 4;

  /// `phase` is how far into the beat the frame ends, from 0 to 1.
  void add(const Texture& texture, double phase);
  /// The frame network's view of the bar. Leave it out where that hears other beats than these.
  void add_count(std::span<const float, Evidence::bar_beats> bar);

  bool empty() const { return frames_ == std::array<int, slots>{}; }
  /// The mean over that quarter of the beat.
  Texture texture(int slot) const;
  /// The mean of `add_count`, as weak as the share of the frames that had none.
  std::array<float, Evidence::bar_beats> count() const;
  float counted_share() const;

 private:
  std::array<Texture, slots> textures_{};
  std::array<int, slots> frames_{};
  std::array<float, Evidence::bar_beats> bar_{};
  int counted_ = 0;
};

}  // namespace tactus::detect
