// Songs that are rendered note by note, so that the start of every sound is known.
#pragma once

#include <tactus/tempo_map.hpp>

#include <filesystem>
#include <random>

#include "daemon/analysis/notes/notes.hpp"

namespace tactus::test {

enum class Part : std::uint8_t { kick, snare, hat, bass, pluck, organ, pad };

/// Places and lengths are in beats, in bars of four.
class NoteBand {
 public:
  static constexpr int rate = 32'000;

  explicit NoteBand(TempoMap map = TempoMap(Bpm{120}, {}, Position{from_seconds(0.5)}))
      : tempo(std::move(map)) {}

  /// Drums have no key and no length. An organ and a pad sound for all of theirs, and a pad fades in.
  void play(Part part, double beat, int key = 0, double beats = 0.4);
  /// One bar of kick, snare and hats. The hats between beats come at `swing`.
  void drums(int bar, double swing = 0.5);
  /// Those with a bass, a pad and a tune, which depend on `seed` alone.
  void all(int bar, unsigned seed, double swing = 0.5);

  double seconds_at(double beat) const { return to_seconds(tempo.position_at(Beats{beat})); }
  double beat_of(Position time) const { return tempo.beats_at(time).value; }
  /// In seconds, to the nearest start of a sound.
  double distance_to_start(Position time) const;

  charting::Hearing hear() const;
  std::vector<Note> notes(std::string_view level, int lanes = 4) const;
  void save(const std::filesystem::path& wav) const;

  TempoMap tempo;
  double volume = 1;  ///< Of what is played from now on.

 private:
  double noise();

  std::vector<float> samples_;
  std::vector<double> starts_;
  std::minstd_rand random_{1};  // NOLINT(bugprone-random-generator-seed): the same song each time.
};

/// 40 bars: quiet and loud parts, two silent bars, a change from 104 to 150 BPM, and swing in the last part.
const NoteBand& varied_song();

}  // namespace tactus::test
