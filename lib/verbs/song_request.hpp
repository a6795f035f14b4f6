#pragma once

#include <tactus/client.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace tactus {

/// Which song to load, and how.
struct SongRequest {
  /// Stands in the place of a file for the built-in song.
  static constexpr std::string_view demo = ":demo";

  std::string file;  ///< Audio, or a chart that may name its audio.
  std::string chart;
  std::string difficulty;
  std::string medium;
  std::optional<std::uint32_t> seed;
  std::optional<Bpm> bpm;
  std::optional<Position> first_beat;
  std::optional<Meter> meter;
  Entrance entrance;
  bool silent = false;  ///< Another player has the music, so its audio may be missing, or its file.

  /// Sets `chart`, `bpm`, `first-beat` or another field by the name of its flag. Throws `Error`.
  void set(std::string_view name, std::string_view value);
};

/// The bars of a count-in. Throws `Error`.
int parse_count_in(std::string_view bars);

}  // namespace tactus
