// Play, pause, seek and the rest, as decisions on a schedule. A song and the metronome each add their own
// verbs.
#pragma once

#include "lib/transport/song.hpp"
#include "lib/verbs/verbs.hpp"

namespace tactus {

struct TransportSettings {
  bool paused = false;  ///< It waits for `play`.
  bool loop = false;    ///< Each song, as a whole.
  double speed = 1;     ///< At which each song starts.
  Duration start_delay{};
  int count_in = 0;  ///< Bars before beat 0.
};

/// Throws `Error` for a value that is out of range.
void check(const TransportSettings& settings);

/// Pure logic: it reads no clock. The schedule must outlive it. Not thread-safe.
class Transport {
 public:
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  /// False for a verb that is not its own. Throws `Error` for one that it cannot obey as things are.
  virtual bool check(const Order& order, const Horizon& horizon) const;
  /// For an order that has just been checked.
  virtual void obey(const verb::Any& value, const Timing& timing);
  /// Makes the changes that come by themselves.
  virtual void advance(const Horizon& /*horizon*/) {}

 protected:
  Transport(Schedule& schedule, const TransportSettings& settings, Song song);
  /// A copy that decides on another schedule.
  Transport(const Transport& other, Schedule& schedule);

  /// Begins its first epoch, ahead of whatever the source before it had yet to do.
  void start(State state, const Entrance& entrance, const Timing& timing);
  /// The loop of an epoch that starts there.
  virtual std::optional<Loop> loop_from(Position /*start*/) { return std::nullopt; }
  /// Called before a jump that an operator asked for.
  virtual void rewind() {}

  State state() const { return schedule_.newest().state; }
  /// What makes no sound has no need to wait for the lead.
  Moment moment_of(const Timing& timing) const;
  void begin(State state, Position position, Schedule::Start start, Moment moment);
  /// Where the music will start, if it is being counted in at that moment.
  std::optional<Position> entry_at(Moment moment) const;
  void carry_on(Moment moment, Schedule::Start start = Schedule::Start::carry_on);
  /// Throws `Error` if that is past the song's end.
  void check_position(std::string_view verb, std::string_view meaning, Position position) const;

  Schedule& schedule_;
  Song song_;
  double speed_;

 private:
  void halt(State state, const Timing& timing);
  void play(int count_in, Moment moment);
  Position target_of(const verb::Seek& seek, Moment moment) const;
  void seek(const verb::Seek& order, const Timing& timing);
  /// With so many bars of count-in before `position`.
  Timeline timeline_from(State state, Position position, int count_in = 0);
  Position lead_in() const;

  Duration start_delay_;
  int count_in_;
};

}  // namespace tactus
