// The one chart model that every format is read into.
#pragma once

#include <tactus/command.hpp>
#include <tactus/tempo_map.hpp>

#include <optional>
#include <string>
#include <vector>

namespace tactus {

enum class NoteKind : std::uint8_t { tap, hold, roll, mine };

struct Note {
  Position time;
  std::optional<Position> end;  ///< Holds and rolls have one.
  int lane = 0;
  NoteKind kind = NoteKind::tap;
  friend bool operator==(const Note&, const Note&) = default;
};

struct Cue {
  Position time;
  std::string id;
  std::vector<Argument> arguments;
  friend bool operator==(const Cue&, const Cue&) = default;
};

/// One sounding of a sample, in a chart whose song is made of them.
struct Keysound {
  Position time;
  std::uint32_t sample = 0;  ///< Its place in `Chart::samples`. A sample that sounds again is cut short.
  friend bool operator==(const Keysound&, const Keysound&) = default;
};

struct Chart {
  static constexpr std::size_t max_notes = 2'000'000;
  static constexpr std::size_t max_cues = 1'000'000;
  static constexpr std::size_t max_cue_keys = 1'100'000;
  static constexpr std::size_t max_keysounds = 2'000'000;
  static constexpr int max_lanes = 256;
  /// A cue's id and arguments together, so that it fits one datagram.
  static constexpr std::size_t max_cue_bytes = 900;

  std::string title;
  std::string artist;
  std::string difficulty;
  std::string audio;               ///< The file to play, relative to the chart's; empty if there is none.
  std::vector<std::string> media;  ///< Other media, announced at position 0.
  TempoMap tempo;
  bool has_tempo = false;  ///< Whether the chart states `tempo`; otherwise that is a guess.
  int lanes = 0;
  std::vector<Note> notes;  ///< By time, then lane.
  std::vector<Cue> cues;    ///< By time. A cue's index is its place here.

  /// What the chart asks of the rule sets that heed it.
  std::optional<double> overall_difficulty;  ///< osu!'s, from 0 to 10.
  std::optional<double> window_scale;        ///< From a BMS rank: 1 leaves the windows as they are.

  /// The song of a chart with no `audio`. These stay with the daemon: a client's copy has none.
  std::vector<std::string> samples;  ///< Files, relative to the chart's.
  std::vector<Keysound> keysounds;   ///< By time.

  /// Empty, unless the chart was saved again while it played. Then each cue has a number here that it keeps
  /// from save to save, so that one which was moved is known again. Without these, that number is its index.
  std::vector<std::uint32_t> cue_keys;
  friend bool operator==(const Chart&, const Chart&) = default;
};

/// Sorts notes and cues (cues at one time keep their order) and widens `lanes` to hold every note.
/// A tap with an end becomes a hold, and a hold or roll without one a tap.
/// Throws `Error` past a limit, or for a note that ends before it starts.
void normalize(Chart& chart);

/// The times of the first and the last note, note end or cue of a normalized chart, if it has any.
std::optional<Position> first_event(const Chart& chart);
std::optional<Position> last_event(const Chart& chart);

}  // namespace tactus
