#include "daemon/detection/form/beat_sound.hpp"

#include <algorithm>
#include <numeric>

namespace tactus::detect {
namespace {

/// No frame speaks against a count by more than this: the network can be sure and wrong.
constexpr float least_evidence = -6;

}  // namespace

void BeatSound::add(const Texture& texture, double phase) {
  const int slot = std::clamp(static_cast<int>(phase * slots), 0, slots - 1);
  std::ranges::transform(textures_[slot], texture, textures_[slot].begin(), std::plus{});
  ++frames_[slot];
}

void BeatSound::add_count(std::span<const float, Evidence::bar_beats> bar) {
  for (std::size_t i = 0; i < bar.size(); ++i) bar_[i] += std::max(bar[i], least_evidence);
  ++counted_;
}

Texture BeatSound::texture(int slot) const {
  // A beat that was cut short lacks a slot, and takes its fullest in place of that.
  const auto taken = frames_[slot] > 0 ? slot : std::ranges::max_element(frames_) - frames_.begin();
  Texture mean = textures_[taken];
  for (float& value : mean) value /= static_cast<float>(std::max(frames_[taken], 1));
  return mean;
}

std::array<float, Evidence::bar_beats> BeatSound::count() const {
  auto mean = bar_;
  for (float& value : mean) value *= counted_share() / static_cast<float>(std::max(counted_, 1));
  return mean;
}

float BeatSound::counted_share() const {
  return static_cast<float>(counted_) /
         static_cast<float>(std::max(std::reduce(frames_.begin(), frames_.end()), 1));
}

}  // namespace tactus::detect
