// The tempo, beats, bars and sections of a whole file.
#pragma once

#include <string>

#include "daemon/detection/music_signal.hpp"
#include "daemon/media/sample_source.hpp"
#include "lib/time/segments.hpp"

namespace tactus {

inline constexpr std::chrono::hours longest_analysis{12};

/// It lasts from the line of `bar` to the next section.
struct SongSection {
  std::int64_t bar = 0;
  int in_phrase = 0;  ///< That bar's place in its phrase of eight, from 0.
  bool starts_song = false;
  std::optional<MusicSignal> signal;  ///< A break, a build or a drop.
  double energy = 0;                  ///< From 0 to 1.
  friend bool operator==(const SongSection&, const SongSection&) = default;
};

struct AnalysisSettings {
  std::string tracker;         ///< As for listening.
  std::optional<Meter> meter;  ///< Without it, the metre is heard.
};

struct Analysis {
  TempoMap tempo;  ///< Beat 0 is the first downbeat.
  /// The beats within the music. The first is negative when the song starts with an upbeat.
  std::int64_t first_beat = 0;
  std::int64_t last_beat = 0;
  double confidence = 0;              ///< From 0 to 1.
  std::vector<SongSection> sections;  ///< None from aubio, or for a click track.

  bool is_constant() const { return tempo_segments(tempo).size() == 1; }
  Position time_of(std::int64_t beat) const { return tempo.position_at(Beats{static_cast<double>(beat)}); }
  /// The median over the beats.
  Bpm usual_bpm() const;
  Meter usual_meter() const;
  /// The beat's place in its phrase of eight bars, from 0.
  int beat_in_phrase(std::int64_t beat) const;
  /// The sections and their signals, in order.
  std::vector<Cue> cues() const;
  friend bool operator==(const Analysis&, const Analysis&) = default;
};

/// Told the share that is done, from 0 to 1. It may throw to abandon the work.
using Progress = std::function<void(double)>;

/// Nothing if the audio has no beat. Throws `Error` for an unknown tracker or audio that is too long.
std::optional<Analysis> analyze(SampleSource& source, const AnalysisSettings& settings = {},
                                const Progress& progress = {});

}  // namespace tactus
