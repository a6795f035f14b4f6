#pragma once

#include <tactus/client.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/time/frame_label.hpp"

namespace tactus {

/// A part of a song's sound that can be faded and routed by itself.
struct StemRequest {
  std::string name;
  std::string file;           ///< Empty for the song's own audio.
  std::vector<int> channels;  ///< One or two of that file's, from 0; empty for all.
  double gain_db = 0;
  friend bool operator==(const StemRequest&, const StemRequest&) = default;
};

/// What a show does with a song.
struct Staging {
  enum class Then : std::uint8_t { wait, go_on, crossfade };
  static constexpr std::array<std::string_view, 3> then_names{"wait", "continue", "crossfade"};

  std::string title;
  double gain_db = 0;
  std::optional<FrameLabel> timecode;
  std::optional<Then> then;
  std::optional<double> crossfade_bars;
  std::vector<std::string> vamps;
  std::vector<StemRequest> stems;
  int number = 0;  ///< In its set list, from 1.
  friend bool operator==(const Staging&, const Staging&) = default;
};

/// What a library knows of a song that it may recognise.
struct LibraryFacts {
  std::uint64_t charts = 0;               ///< Changes with the charts beside it.
  std::shared_ptr<const Chart> exported;  ///< From rekordbox, at its times. May be null.
  friend bool operator==(const LibraryFacts&, const LibraryFacts&) = default;
};

/// Which song to load, and how.
struct SongRequest {
  /// Stands in the place of a file for the built-in song.
  static constexpr std::string_view demo = ":demo";
  /// Likewise for the set list that is open, or else the configuration's, as its file now has it.
  static constexpr std::string_view own_list = ":list";
  /// Stands in the place of a chart for those beside the song, as in a set list.
  static constexpr std::string_view beside = ":beside";

  std::string file;  ///< Audio, or a chart that may name its audio.
  std::string chart;
  std::string difficulty;
  std::string medium;
  std::optional<std::uint32_t> seed;
  std::optional<Bpm> bpm;
  std::optional<Position> first_beat;
  std::optional<Meter> meter;
  Entrance entrance;
  Staging staging;
  bool keeps_channels_apart = false;  ///< Even those of a file that declares a surround layout.
  bool silent = false;  ///< Another player has the music, so its audio may be missing, or its file.
  std::optional<LibraryFacts> library;

  /// Sets `chart`, `bpm`, `first-beat` or another field by the name of its flag. Throws `Error`.
  void set(std::string_view name, std::string_view value);
};

/// Whether they ask for the same chart of the same files.
inline bool is_same_song(const SongRequest& a, const SongRequest& b) {
  return a.file == b.file && a.chart == b.chart && a.difficulty == b.difficulty && a.medium == b.medium &&
         a.staging.stems == b.staging.stems;
}

/// A gain in dB. Throws `Error`.
double parse_gain_db(std::string_view text);

/// The bars of a count-in. Throws `Error`.
int parse_count_in(std::string_view bars);

}  // namespace tactus
