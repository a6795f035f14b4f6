#pragma once

#include <deque>
#include <vector>

#include "daemon/detection/detail.hpp"
#include "daemon/detection/frame.hpp"

namespace tactus::analysis {

/// When a frame ends, in seconds.
inline double end_of(std::int64_t frame) { return static_cast<double>(frame + 1) * detect::frame_seconds; }

/// What was heard in every frame of a file, at one or two bytes a value: 33 MB an hour.
class EvidenceLog {
 public:
  /// A frame's evidence comes some seconds after its sound, but in the same order.
  void add_sound(const detect::Texture& texture, const detect::Weight& weight, float onset);
  void add_evidence(const detect::Evidence& evidence);

  std::int64_t size() const { return std::ssize(evidence_); }
  detect::Evidence operator[](std::int64_t frame) const;
  detect::Detail detail(std::int64_t frame) const;
  std::span<const float> onsets() const { return onsets_; }

 private:
  using Evidence = detect::Evidence;
  struct PackedEvidence {
    std::array<std::uint8_t, Evidence::phases> phase;
    std::array<std::uint8_t, Evidence::tempos> tempo;
    std::array<std::uint8_t, Evidence::bar_beats> bar;
    std::array<std::int8_t, 4> shares;
  };
  struct PackedSound {
    std::array<std::int16_t, std::tuple_size_v<detect::Texture>> texture;
    std::array<std::int16_t, 3> levels;
  };

  std::deque<PackedEvidence> evidence_;
  std::deque<PackedSound> sounds_;
  std::vector<float> onsets_;
};

}  // namespace tactus::analysis
