// The tempo, beats and bars of a whole file.
#pragma once

#include <string>

#include "daemon/media/sample_source.hpp"
#include "lib/time/segments.hpp"

namespace tactus {

inline constexpr std::chrono::hours longest_analysis{12};

struct Analysis {
  TempoMap tempo;  ///< Beat 0 is the first downbeat.
  /// The beats within the music. The first is negative when the song starts with an upbeat.
  std::int64_t first_beat = 0;
  std::int64_t last_beat = 0;
  double confidence = 0;  ///< From 0 to 1.

  bool is_constant() const { return tempo_segments(tempo).size() == 1; }
  Position time_of(std::int64_t beat) const { return tempo.position_at(Beats{static_cast<double>(beat)}); }
  /// The median over the beats.
  Bpm usual_bpm() const;
  Meter usual_meter() const;
  friend bool operator==(const Analysis&, const Analysis&) = default;
};

/// Told the share that is done, from 0 to 1. It may throw to abandon the work.
using Progress = std::function<void(double)>;

/// Nothing if the audio has no beat. Throws `Error` for an unknown tracker or audio that is too long.
std::optional<Analysis> analyze(SampleSource& source, const std::string& tracker = {},
                                const Progress& progress = {});

}  // namespace tactus
