// Ways to check beats by ear and by eye.
#pragma once

#include <tactus/chart.hpp>

#include <filesystem>
#include <string>
#include <vector>

#include "daemon/analysis/own_files.hpp"
#include "daemon/media/sample_source.hpp"

namespace tactus {

struct MarkedBeat {
  Position time;
  std::int64_t bar = 0;
  int beat_in_bar = 0;
  Bpm bpm;
  int beat_in_phrase = 0;
};

/// Throws `Error` if a click track of that name cannot hold the song.
void check_click_track(const std::filesystem::path& path, const SampleSource::Format& song);
/// Writes the song at half its level with a click on each beat, higher on downbeats, as FLAC or WAV by the
/// name's ending. Throws `Error`.
void write_click_track(const OwnFile& target, SampleSource& song, std::span<const MarkedBeat> beats);

/// A picture of the tempo and energy over the whole song, then of its waveform, beats and music signals, in
/// rows. For an `OwnFile`.
std::string draw_svg(const std::string& title, SampleSource& song, std::span<const MarkedBeat> beats,
                     std::span<const Cue> signals);

}  // namespace tactus
