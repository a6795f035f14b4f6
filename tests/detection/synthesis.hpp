// Music, speech and rooms for tests, from a seed. None of it shares code with the training material.
#pragma once

#include <filesystem>

#include "tests/detection/scoring.hpp"

namespace tactus::test {

struct Section {
  double bpm = 120;
  int bars = 8;
  int beats_in_bar = 4;
  double final_bpm = 0;  ///< Where a ramp ends; 0 for a steady tempo.
  bool rhythm = true;    ///< Without it, only a held chord sounds.
  double off_beat_hats = 0.1;
  /// A bar in steps, in place of the usual drums: `k` is a bass drum, `s` a snare, `h` a hi-hat and `.` a
  /// rest.
  std::string drums;
  bool harmony = true;  ///< With `drums`: whether bass and chords play too.
};

/// What a metronome sounds like.
enum class ClickKind : std::uint8_t { beep, wood, tick };

struct Recording {
  int rate = 44100;
  std::vector<float> samples;
  BeatList beats;

  double seconds() const { return static_cast<double>(samples.size()) / rate; }
  std::span<const float> part(double from, double to = 1e9) const;

  /// Each of these adds to the end. Drums, bass and chords start on a downbeat.
  Recording& play(const Section& section);
  /// A metronome, with an accent on each downbeat.
  Recording& click(const Section& section, ClickKind sound = ClickKind::wood);
  /// Its sound at uneven times.
  Recording& knock(double length, ClickKind sound, unsigned seed);
  /// Noise that swells over the last so many seconds.
  Recording& swell(double length);
  /// Somebody talks from `start` on, and the music is turned down meanwhile.
  Recording& talk_over(double start, double length);
  Recording& rest(double length);
  Recording& hiss(double length, double level);
  Recording& speak(double length, unsigned seed = 1);

  /// The same through a small microphone, in a hall with 0.8 s of reverberation as loud as the direct sound,
  /// and with a crowd talking 10 dB below the music.
  Recording in_room(unsigned seed) const;
  void save(const std::filesystem::path& wav) const;
};

}  // namespace tactus::test
