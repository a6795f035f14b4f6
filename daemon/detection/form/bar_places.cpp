#include "daemon/detection/form/bar_places.hpp"

#include <algorithm>

namespace tactus::detect {
namespace {

// Each network has heard the earlier beats too, so a beat counts for only a part of an observation.
constexpr float beat_weight = 0.8F;
constexpr float frame_weight = 1.1F;
constexpr float least_evidence = -5;
/// The frame network does not know 5/4 or 7/4, and this stands for its view of them.
constexpr float unknown_to_frames = -1.7F;

/// How well `heard` speaks for `place`, in a metre that may be another.
float likeness(BarPlace heard, BarPlace place) {
  const auto [fewer, more] = std::minmax(heard.beats, place.beats);
  const auto beats = static_cast<float>(place.beats);
  if (more % fewer == 0)
    return heard.beat % fewer == place.beat % fewer ? static_cast<float>(fewer) / beats : 0;
  return heard.beat != 0 ? 1 / beats : 0.5F / beats + (place.beat == 0 ? 0.5F : 0);
}

float evidence_for(BarPlace place, std::span<const float> evidence) {
  float chance = 0;
  auto next = evidence.begin();
  for (const int beats : heard_meters) {
    for (int beat = 0; beat < beats && next != evidence.end(); ++beat)
      chance += std::exp(*next++) * likeness({beat, beats}, place);
  }
  return std::log(chance);
}

}  // namespace

BarPlaces::BarPlaces(std::optional<int> stated) : is_stated_(stated) {
  for (const int beats : stated ? std::span<const int>(&*stated, 1) : heard_meters) {
    for (int beat = 0; beat < beats; ++beat) places_.push_back({beat, beats});
  }
}

std::size_t BarPlaces::after(std::size_t index, std::int64_t beats) const {
  const BarPlace place = places_[index];
  return index - place.beat + ((place.beat + beats) % place.beats + place.beats) % place.beats;
}

float BarPlaces::score(std::size_t index, const BeatEvidence& evidence, const BeatSound& sound) const {
  const auto count = sound.count();
  const float of_beat = is_stated_ ? evidence_for(places_[index], evidence.bar) : evidence.bar[index];
  const float of_frames = is_stated_             ? evidence_for(places_[index], count)
                          : index < count.size() ? count[index]
                                                 : unknown_to_frames * sound.counted_share();
  return beat_weight * std::max(of_beat, least_evidence) + frame_weight * of_frames;
}

}  // namespace tactus::detect
