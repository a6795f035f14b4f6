// Where the timeline comes from: one source at a time, which the operator can change.
#pragma once

#include "daemon/engine/link_following.hpp"
#include "daemon/engine/listening.hpp"
#include "lib/transport/transport.hpp"

namespace tactus {

enum class SourceKind : std::uint8_t { song, metronome, listen, link };
inline constexpr std::array<std::string_view, 4> source_names{"song", "metronome", "listen", "link"};

struct SourceSettings {
  SourceKind first = SourceKind::song;
  TransportSettings transport;
  Bpm bpm;      ///< The metronome's, unless it takes over from music.
  Meter meter;  ///< Likewise, and Link's.
  ListenSettings listen;
};

/// Pure logic. A call that throws `Error` has changed nothing.
class Sources {
 public:
  /// Begins the schedule's first epoch. `song` may be empty. The schedule must outlive this.
  Sources(Schedule& schedule, const SourceSettings& settings, Song song, const Horizon& horizon);

  /// Obeys `source`, `cue` and the current source's verbs. Throws `Error` for any other.
  void obey(const Command& command, const Horizon& horizon);
  /// Makes the song the source.
  void load(Song song, At at, const Horizon& horizon);
  /// Another chart for the song, whether it is the source or not.
  void reload(Song song, const Horizon& horizon);
  void advance(const Horizon& horizon);

  SourceKind kind() const;
  /// These are null unless that is the source.
  Listening* listening() { return std::get_if<Listening>(&source_); }
  const Listening* listening() const { return std::get_if<Listening>(&source_); }
  LinkFollowing* link() { return std::get_if<LinkFollowing>(&source_); }

 private:
  void start(SourceKind kind, bool paused, Horizon horizon);
  Transport* transport() { return std::get_if<Transport>(&source_); }

  Schedule& schedule_;
  SourceSettings settings_;
  Song song_;  ///< The latest, to come back to.
  std::variant<std::monostate, Transport, Listening, LinkFollowing> source_;
};

}  // namespace tactus
