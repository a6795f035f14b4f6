// Play, pause, seek and the rest, for a song or a metronome, as decisions on a schedule.
#pragma once

#include "lib/transport/song.hpp"
#include "lib/transport/tap_tempo.hpp"

namespace tactus {

struct TransportSettings {
  bool paused = false;  ///< A song waits for `play` when it is loaded.
  bool loop = false;
  double speed = 1;
  Duration start_delay{};
  int count_in = 0;  ///< Bars before beat 0.
};

/// Throws `Error` for a value that is out of range.
void check(const TransportSettings& settings);

/// Pure logic: it reads no clock. A call that throws `Error` has changed nothing. Not thread-safe.
class Transport {
 public:
  static constexpr double slowest = 0.5;
  static constexpr double fastest = 2;

  /// Begins the schedule's first epoch. The schedule must outlive the transport.
  Transport(Schedule& schedule, const TransportSettings& settings, Song song, const Horizon& horizon);
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;

  /// False for a verb that is not the transport's.
  bool obey(const Command& command, const Horizon& horizon);
  /// The same for the verbs with which an operator sets the daemon's metronome against a band.
  bool correct(const Command& command, const Horizon& horizon);
  /// Another song, from its start.
  void load(Song song, At at, const Horizon& horizon);
  /// Another chart for the song of that id, which goes on from where it is or goes on waiting for its line.
  /// Throws `Error` if the song does neither.
  void reload(Song song, const Horizon& horizon);

  /// Makes the changes that are due, and stops at the end of the song.
  void advance(const Horizon& horizon);

  const Song& song() const { return song_; }

 private:
  using Moment = Schedule::Moment;

  Schedule::Change change_for(const Command& command, const Horizon& horizon);
  Schedule::Change loop_change(const Command& command);
  Schedule::Change tempo_change(Bpm bpm, const Horizon& horizon);
  void start(Song song, Moment moment);
  void begin(State state, Position start, bool jump, Moment moment);
  void carry_on(Moment moment, bool jump = false);
  void set_map(const TempoMap& map, Position position);
  void follow_taps(TapTempo::Grid grid, Moment moment);
  void restart_metronome();
  Position lead_in() const;
  State state() const { return schedule_.newest().state; }
  bool is_metronome() const { return song_.tempo && !song_.end; }

  Schedule& schedule_;
  TransportSettings settings_;
  Song song_;
  std::weak_ptr<Song> next_song_;  ///< The latest that was loaded, while it waits for its line.
  std::optional<Loop> range_;      ///< While looping; without one, the whole song.
  TapTempo taps_;
};

}  // namespace tactus
