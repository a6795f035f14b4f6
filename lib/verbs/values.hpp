// What each verb asks for, once its words have been read.
#pragma once

#include <tactus/client.hpp>

#include <array>

#include "lib/timeline/timeline.hpp"
#include "lib/verbs/song_request.hpp"

namespace tactus {

enum class SourceKind : std::uint8_t { song, metronome, listen, link, position, ltc, mtc, midi };
inline constexpr std::array<std::string_view, 8> source_names{"song",     "metronome", "listen", "link",
                                                              "position", "ltc",       "mtc",    "midi"};

/// Whether it runs a song's chart to where something else says that the song is.
constexpr bool chases(SourceKind kind) { return kind >= SourceKind::position; }
constexpr bool takes_song(SourceKind kind) { return kind == SourceKind::song || chases(kind); }

struct Sound;

/// Lambdas as one visitor of a variant.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

namespace verb {

// For the source.
struct Play {
  int count_in = 0;  ///< Bars.
};
struct Pause {};
struct Stop {};
struct Reset {};
struct Seek {
  Position target;
  std::string section;  ///< In its place, if it is not empty.
  int count_in = 0;
};
struct LoopSong {
  bool on = true;
};
struct LoopRange {
  Loop range;
  std::string section;  ///< In its place, if it is not empty.
};
struct SetSpeed {
  double factor = 1;
};
struct SetBpm {
  Bpm bpm;
};
struct SetMeter {
  Meter meter;
};
struct Tap {};
struct Downbeat {
  std::optional<int> beats;
};
struct Nudge {
  Duration later{};
};
struct ScaleTempo {
  double factor = 2;
};
struct Shift {};
struct RejectSong {};
struct Hold {
  bool on = true;
};
struct SetBpmRange {
  Bpm lowest;
  Bpm highest;
};
struct DropCorrections {};
struct ReportPosition {
  PlayerReport report;
  std::uint64_t client = 0;  ///< As in `Order`.
};

// For the engine.
struct Load {
  SongRequest request;
  std::shared_ptr<const Chart> chart;  ///< An offline clock's, once it has been read.
};
struct StartLoadedSong {};  ///< What a `load` leaves waiting for its line. It has no words of its own.
struct Go {};
struct StartNextSong {};  ///< What a `go` leaves waiting for its line, if it is to start a song.
/// With no name or number, it moves by `step`.
struct StandBy {
  int step = 0;
  std::string song;
};
struct Fade {
  double gain = 0;
  bool stops = false;  ///< At its end.
  double length = 0;
  enum class Unit : std::uint8_t { seconds, beats, bars } unit = Unit::seconds;
  std::string stem;  ///< Empty for the song.
};
struct PlaySound {
  std::string file;
  double gain = 1;
  std::shared_ptr<const Sound> sound;  ///< Once it has been opened.
};
struct KeepPitch {
  bool on = true;
};
struct ChangeSource {
  SourceKind kind = SourceKind::song;
};
struct FireCue {
  std::string id;
  std::vector<Argument> arguments;
};
struct ChangeVolume {
  double gain = 1;
};
struct SetClick {
  bool on = true;
};
/// With none of the three, it means all that waits.
struct Cancel {
  std::string verb;
  std::uint64_t number = 0;  ///< In the waiting list.
  std::uint32_t ticket = 0;  ///< Of the same client.
};

// For the outputs.
struct TestOutput {
  std::string output;
};
struct Mute {
  std::string output;
  bool on = true;
};
struct SetLatency {
  std::string output;
  Duration latency{};
  bool adds = false;
};
struct StartPhrase {};

// For the daemon as a whole.
struct SaveTrims {};
struct ReloadSettings {};
struct LockShow {
  bool on = true;
};
struct PressPad {
  std::string name;
};
struct AnnouncePost {
  std::string digest;
};
struct AskStatus {};
struct AskClients {};
struct AskVerbs {};
struct AskSetList {
  std::size_t from = 0;
};
struct AskPads {};
struct AskSections {};
struct AskSongs {
  std::string filter;
};
struct AskDifficulties {
  std::string file;  ///< Empty for the song that is loaded.
};

using Any = std::variant<Play, Pause, Stop, Reset, Seek, LoopSong, LoopRange, SetSpeed, SetBpm, SetMeter, Tap,
                         Downbeat, Nudge, ScaleTempo, Shift, RejectSong, Hold, SetBpmRange, DropCorrections,
                         ReportPosition, Load, StartLoadedSong, Go, StartNextSong, StandBy, Fade, PlaySound,
                         KeepPitch, ChangeSource, FireCue, ChangeVolume, SetClick, Cancel, TestOutput, Mute,
                         SetLatency, StartPhrase, SaveTrims, ReloadSettings, LockShow, PressPad, AnnouncePost,
                         AskPads, AskStatus, AskClients, AskVerbs, AskSetList, AskSections, AskSongs,
                         AskDifficulties>;

}  // namespace verb
}  // namespace tactus
