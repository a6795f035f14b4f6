#include "daemon/analysis/evidence_log.hpp"

namespace tactus::analysis {

using namespace detect;

namespace {

// Steps in a unit of each.
constexpr float nat = 20;
constexpr float share = 127;
constexpr float texture_unit = 1024;
constexpr float decibel = 100;

template <class Packed>
Packed packed(float value, float unit) {
  using Limits = std::numeric_limits<Packed>;
  const float steps = std::clamp<float>(value * unit, Limits::min(), Limits::max());
  return static_cast<Packed>(steps + (steps < 0 ? -0.5F : 0.5F));
}

template <class Packed, std::size_t size>
void pack(const std::array<float, size>& values, float unit, std::array<Packed, size>& target) {
  std::ranges::transform(values, target.begin(), [&](float value) { return packed<Packed>(value, unit); });
}

template <class Packed, std::size_t size>
std::array<float, size> unpacked(const std::array<Packed, size>& source, float unit) {
  std::array<float, size> values;
  std::ranges::transform(source, values.begin(), [&](float steps) { return steps * (1 / unit); });
  return values;
}

}  // namespace

void EvidenceLog::add_sound(const Texture& texture, const Weight& weight, float onset) {
  PackedSound& sound = sounds_.emplace_back();
  pack(texture, texture_unit, sound.texture);
  pack(std::array{weight.bass, weight.middle, weight.treble}, decibel, sound.levels);
  onsets_.push_back(onset);
}

void EvidenceLog::add_evidence(const Evidence& evidence) {
  PackedEvidence& frame = evidence_.emplace_back();
  pack(evidence.phase, -nat, frame.phase);
  pack(evidence.tempo, -nat, frame.tempo);
  pack(evidence.bar, -nat, frame.bar);
  pack(std::array{evidence.pointer.real(), evidence.pointer.imag(), evidence.music, evidence.kick}, share,
       frame.shares);
}

Evidence EvidenceLog::operator[](std::int64_t frame) const {
  const PackedEvidence& stored = evidence_[frame];
  const auto [real, imaginary, music, kick] = unpacked(stored.shares, share);
  return {unpacked(stored.phase, -nat),
          unpacked(stored.tempo, -nat),
          unpacked(stored.bar, -nat),
          {real, imaginary},
          music,
          kick};
}

Detail EvidenceLog::detail(std::int64_t frame) const {
  const Evidence evidence = (*this)[frame];
  const auto [bass, middle, treble] = unpacked(sounds_[frame].levels, decibel);
  return {
      unpacked(sounds_[frame].texture, texture_unit), {evidence.kick, bass, middle, treble}, evidence.bar};
}

}  // namespace tactus::analysis
