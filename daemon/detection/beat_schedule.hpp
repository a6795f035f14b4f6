#pragma once

#include <tactus/tempo_map.hpp>

#include <memory>

namespace tactus::detect {

/// Nothing that is due sooner than this is changed.
inline constexpr Duration settling_time = std::chrono::milliseconds{40};

/// The published tempo map, and the edits that keep its promises: settled beats stay where they are, beat and
/// bar indices only rise, and a correction of phase never shows in the BPM.
class BeatSchedule {
 public:
  const std::shared_ptr<const TempoMap>& map() const { return map_; }

  /// The first beat that may still move.
  std::int64_t open_beat(Position now) const;
  Position time_of(std::int64_t beat) const { return map_->position_at(Quarters{static_cast<double>(beat)}); }

  /// Ticking stops at `now`.
  void stop(Position now);
  /// Ticking starts at `now`, with a beat at `time` whose index follows the last one before the stop.
  std::int64_t start(Position now, Position time, Bpm bpm);
  /// Moves the open beat to `time`, which is not yet settled, and goes on from there at `bpm`.
  void move(Position now, Position time, Bpm bpm);
  /// Makes `beat` that beat of its bar.
  void count(std::int64_t beat, int beat_in_bar, int beats_in_bar);

 private:
  std::shared_ptr<const TempoMap> map_ = std::make_shared<TempoMap>();
  std::int64_t resume_beat_ = 0;
  std::int64_t resume_bar_ = 0;
  std::int64_t first_beat_ = 0;  ///< Of this run of ticks.
};

}  // namespace tactus::detect
