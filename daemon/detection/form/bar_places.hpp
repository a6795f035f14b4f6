#pragma once

#include <optional>
#include <vector>

#include "daemon/detection/form/beat_sound.hpp"

namespace tactus::detect {

/// The places in a bar that a beat may have: those of a stated number of beats, or else of `heard_meters`.
class BarPlaces {
 public:
  explicit BarPlaces(std::optional<int> stated);

  std::size_t size() const { return places_.size(); }
  BarPlace operator[](std::size_t index) const { return places_[index]; }
  /// The index of the place so many beats later, or earlier if negative.
  std::size_t after(std::size_t index, std::int64_t beats = 1) const;

  /// What the two networks say for a beat's having that place. Added up over beats, it is a log likelihood.
  float score(std::size_t index, const BeatEvidence& evidence, const BeatSound& sound) const;

 private:
  bool is_stated_;
  std::vector<BarPlace> places_;
};

}  // namespace tactus::detect
