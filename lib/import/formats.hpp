// One reader for each chart format. A reader throws `Error`, and need not sort what it reads.
#pragma once

#include <tactus/import.hpp>

#include <array>
#include <functional>

namespace tactus::importing {

/// Whose decoder a format's times were set against.
enum class Game : std::uint8_t { none, stepmania, osu, beatoraja };

/// The styles of osu! charts, in the order of their numbers.
inline constexpr std::array<std::string_view, 4> osu_modes{"osu", "taiko", "catch", "mania"};
/// The one format that is not read whole: see `BeatmapSet`.
inline constexpr std::string_view archive_extension = ".osz";

struct ImportRequest {
  ImportOptions options;
  std::string extension;  ///< In lower case, with its dot.
  /// The tempo map of the song, for a table that counts in bars and has no tempo of its own. It is given the
  /// audio that the table names, if any. May be null, take seconds or throw `Error`.
  std::function<TempoMap(const std::string& audio)> song_tempo;
};

/// A cue sheet, a cue script or Audacity's labels.
Chart read_cue_table(std::string_view text, const ImportRequest& request);
Chart read_bms(std::string_view text, const ImportRequest& request);
Chart read_simfile(std::string_view text, const ImportRequest& request);
Chart read_osu(std::string_view text, const ImportRequest& request);
Chart read_midi(std::string_view bytes, const ImportRequest& request);
/// The native chart, the tap beatmap or the frame chart.
Chart read_json_chart(std::string_view text, const ImportRequest& request);

/// Whether that would read it as the native chart. Throws `Error` if it is not JSON.
bool is_native_chart(std::string_view text);

std::vector<std::string> simfile_difficulties(std::string_view text);

Game game_of(std::string_view extension);
std::vector<std::string> difficulties_in(std::string_view bytes, const std::string& extension);

/// What `load_chart`, `load_replay` and `load_rules` make of a file's bytes. The chart has its own
/// game's times: `ChartFile` fits them to its audio.
Chart read_chart(std::string_view bytes, const ImportRequest& request);
Replay read_replay(std::string_view bytes);
Rules read_rules(std::string_view bytes);

}  // namespace tactus::importing
