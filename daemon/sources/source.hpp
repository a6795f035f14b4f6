// Where the timeline comes from: a song, the metronome, live audio, Link, a player or timecode, one at a
// time.
//
// A source begins an epoch as it is made, and from then on decides all of the schedule's timelines. Nothing
// outside it asks which kind it is. A new one is a class of this interface, a name in `source_names` and a
// case in `make_source`.
#pragma once

#include "daemon/detection/corrections.hpp"
#include "daemon/detection/detector.hpp"
#include "daemon/recognition/match.hpp"
#include "daemon/songs/set_list.hpp"
#include "daemon/timecode/ltc_reader.hpp"
#include "lib/transport/song_transport.hpp"

namespace tactus {

/// The Link session at one moment.
struct LinkReading {
  DaemonTime time;
  std::size_t peers = 0;
  Bpm bpm;
  Quarters beat;  ///< A whole number of bars on the peers' bar lines.
};

/// Link's peers have started or stopped.
struct LinkTransport {
  bool playing = false;
  DaemonTime bar_line;  ///< The first of theirs from then on.
  Duration bar{};
};

/// Which devices a source needs. With no input, it has the sound card's output.
struct SourceNeeds {
  std::optional<StreamTime> input;  ///< What is heard there, as positions from this time on.
  std::optional<Quarters> link;     ///< Readings of Link, for a bar of this length.
  bool ltc = false;                 ///< The input is timecode, and not music.
  bool midi = false;                ///< A MIDI input.
  bool charts = false;  ///< Another player has the sound: a `load` gives it a chart, and it stays.
  std::span<const SongId> rejected;  ///< Songs that are not to be recognised. It lasts until the next call.
};

struct SourceStatus {
  struct Input {
    double confidence = 0;
    bool held = false;
    InputLevels levels;
    double bar_confidence = 0;
    double energy = 0;
    /// A bar on which a phrase starts, unless a recognised song's sections say.
    std::optional<std::int64_t> phrase_bar;
    Corrections corrections;
  };

  SourceKind kind = SourceKind::song;
  std::optional<Bpm> bpm;  ///< The tempo to show, where that is not the timeline's at this moment.
  std::optional<Input> input;
  std::optional<TimecodeReading> timecode;  ///< The latest that has come.
  std::optional<Match::Certainty> recognised;
  std::size_t held_back_cues = 0;  ///< That were passed while a song's place was not sure, and never fired.
};

/// Pure logic. The schedule must outlive it.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// Throws `Error` for an order that it cannot obey as things are.
  virtual void check(const Order& order, const Horizon& horizon) const = 0;
  /// For an order that has just been checked. If it throws `Error`, it has changed nothing.
  virtual void obey(const verb::Any& value, const Timing& timing) = 0;
  virtual void advance(const Horizon& /*horizon*/) {}
  virtual SourceNeeds needs() const { return {}; }
  virtual SourceStatus status() const = 0;
  /// A line for the operator, once.
  virtual std::optional<std::string> take_warning() { return std::nullopt; }

  // A source passes over what it has no use for.
  virtual void hear(const Estimate& /*estimate*/, StreamTime /*now*/) {}
  /// `song` is how the match's song is loaded; null if there is none.
  virtual void recognise(const Recognition& /*heard*/, const SongRequest* /*song*/,
                         const Horizon& /*horizon*/) {}
  /// The operator has said that a phrase starts on that bar.
  virtual void pin_phrase(std::int64_t /*bar*/) {}
  virtual void read_link(const LinkReading& /*reading*/) {}
  virtual void read_ltc(const LtcFrame& /*frame*/, const Horizon& /*horizon*/) {}
  virtual void read_midi(proto::ByteView /*message*/, StreamTime /*time*/, const Horizon& /*horizon*/) {}
  virtual Vamp vamp(const Horizon& /*horizon*/) const { return Vamp::none; }
  /// Tells the schedule what the waiting orders will do.
  virtual void foresee(const WaitingList& /*waiting*/, const Horizon& /*horizon*/) {}
  /// The chart of the set list's song was saved again.
  virtual void edit_song(const Song& /*song*/, const Horizon& /*horizon*/) {}
};

struct SourceSettings {
  SourceKind first = SourceKind::song;
  TransportSettings transport;
  Bpm bpm;      ///< The metronome's, unless it takes over from music.
  Meter meter;  ///< Likewise, and Link's.
  ListenSettings listen;
  Duration coast = std::chrono::seconds{1};  ///< How long it runs on without timecode or MIDI clock.
};

/// What a source is made from. The references must outlive it.
struct SourceStart {
  Schedule& schedule;
  SourceSettings& settings;
  Song song;  ///< The set list's; it may be empty.
  bool paused = false;
  Timing timing;
  Entrance entrance;
  SetList& songs;  ///< From which timecode chooses.
};

std::unique_ptr<Source> make_source(SourceKind kind, const SourceStart& start);
/// What `make_source` would need, for opening the device before anything plays.
inline bool starts_with_input(SourceKind kind) {
  return kind == SourceKind::listen || kind == SourceKind::ltc;
}

}  // namespace tactus
