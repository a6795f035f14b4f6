// The one chart model that every format is read into.
#pragma once

#include <tactus/command.hpp>
#include <tactus/tempo_map.hpp>

#include <optional>
#include <string>
#include <vector>

namespace tactus {

enum class NoteKind : std::uint8_t { tap, hold, roll, mine };

/// Which face of a taiko drum a note asks for.
enum class NoteColour : std::uint8_t { none, don, kat };

/// A place on osu!'s field, which is 512 wide and 384 high, from its top left.
struct NotePlace {
  std::int16_t x = 0;
  std::int16_t y = 0;
  friend bool operator==(NotePlace, NotePlace) = default;
};

struct Note {
  Position time;
  std::optional<Position> end;  ///< Holds and rolls have one.
  int lane = 0;
  NoteKind kind = NoteKind::tap;
  std::uint8_t velocity = 0;  ///< MIDI's, from 1 to 127; 0 if it has none.
  NoteColour colour = NoteColour::none;
  bool big = false;  ///< A taiko note for both hands.
  std::optional<NotePlace> place;
  std::optional<std::uint16_t> sample;  ///< Its keysound: a place in `Chart::samples`.
  friend bool operator==(const Note&, const Note&) = default;
};

struct Cue {
  Position time;
  std::string id;
  std::vector<Argument> arguments;
  std::optional<Position> end;  ///< A range has one, which is after `time`.
  friend bool operator==(const Cue&, const Cue&) = default;
};

/// From `time` on, a quarter note takes `factor` times its usual room on the screen. It may be 0 or negative.
struct ScrollChange {
  Position time;
  double factor = 1;
  friend bool operator==(const ScrollChange&, const ScrollChange&) = default;
};

/// From `time` on, the distance of every note from the judgement line goes evenly to `factor` times its usual
/// size, and gets there after `ramp`.
struct SpeedChange {
  Position time;
  double factor = 1;
  Duration ramp{};
  friend bool operator==(const SpeedChange&, const SpeedChange&) = default;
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
  static constexpr std::size_t max_samples = 10'000;
  static constexpr std::size_t max_changes = 1'000'000;  ///< Of scroll, and of speed.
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

  std::vector<std::string> samples;  ///< Files, relative to the chart's.
  /// The song of a chart with no `audio`, by time. It stays with the daemon: a client's copy has none.
  std::vector<Keysound> keysounds;

  /// Empty, unless the chart was saved again while it played. Then each cue has a number here that it keeps
  /// from save to save, so that one which was moved is known again. Without these, that number is its index.
  std::vector<std::uint32_t> cue_keys;

  /// What a game shows of it. Each text is empty if the chart has none.
  std::string style;                  ///< How it is played, as `dance-single`, `beat-7k` or `taiko`.
  std::string level;                  ///< How hard its author calls it, as `12`.
  std::string banner;                 ///< A picture, relative to the chart's file.
  std::string background;             ///< Likewise.
  std::optional<Position> preview;    ///< Where a song menu starts to play it.
  std::optional<Duration> length;     ///< Of its audio, where that is known.
  std::vector<ScrollChange> scrolls;  ///< By time. The factor is 1 before the first.
  std::vector<SpeedChange> speeds;    ///< Likewise.

  /// The timecode at which its file says that the audio starts, as `01:00:00:00`. Not sent.
  std::string timecode_start;
  /// What its file holds that was not read as written, in lines for its author. Not saved or sent.
  std::vector<std::string> warnings;
  friend bool operator==(const Chart&, const Chart&) = default;
};

/// Sorts notes and cues (cues at one time keep their order) and widens `lanes` to hold every note.
/// A tap with an end becomes a hold, and a hold or roll without one a tap.
/// Throws `Error` past a limit, or for a note that ends before it starts.
void normalize(Chart& chart);

/// The times of the first and the last note, cue or end of either in a normalized chart, if it has any.
std::optional<Position> first_event(const Chart& chart);
std::optional<Position> last_event(const Chart& chart);

}  // namespace tactus
