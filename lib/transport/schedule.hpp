// The timelines and live cues that a source has decided on. The daemon and the offline clock each have one.
#pragma once

#include <deque>

#include "lib/time/clock_line.hpp"
#include "lib/timeline/live_cue.hpp"
#include "lib/timeline/timeline.hpp"

namespace tactus {

struct StreamClock {
  using duration = Duration;
};

/// A time on the clock that the sound runs on: frames of the audio stream, as nanoseconds.
/// Decisions are made on this clock, so they stay exact to the sample while its estimate is refined.
using StreamTime = std::chrono::time_point<StreamClock, Duration>;
using StreamLine = ClockLine<StreamTime, DaemonTime>;

/// Whatever the daemon needs to play a song's audio.
struct Sound;

/// How soon a change can take effect.
struct Horizon {
  StreamTime now;
  Duration next_buffer{};  ///< Until the first sample that the sound card has not been given.
  Duration lead{};         ///< For a change that every client and output must learn of in time.
};

/// A point in the newest epoch.
struct Moment {
  StreamTime time;
  Duration run{};
  std::uint32_t epoch = 0;
};

/// When a command was given, and when it is to take effect.
struct Timing {
  Horizon horizon;
  std::optional<Moment> line;  ///< The beat or bar that it waited for.
  Duration age{};              ///< How long ago it was given. A tap or a downbeat means that moment.

  StreamTime given() const { return horizon.now - age; }
};

/// The first beat or bar line from `position` on; nothing if the map has no more.
std::optional<Position> line_at_or_after(const TempoMap& map, At at, Position position);

/// Pure logic: it reads no clock. Not thread-safe.
class Schedule {
 public:
  static constexpr std::size_t max_timelines = 128;
  /// Of epochs that have not begun and commands that wait for a line, together.
  static constexpr std::size_t max_waiting = 64;
  static constexpr std::size_t kept_cues = 16'384;

  /// What a timeline means for the sound card.
  struct Playback {
    StreamTime begins;
    std::shared_ptr<const Sound> sound;
    double pace = 1;  ///< Song seconds in a second of the stream. It is the speed, unless a player leads.
  };

  /// How an epoch follows on from the one before.
  enum class Start : std::uint8_t {
    carry_on,
    regrid,  ///< The music goes on, and its beats are counted anew.
    jump,
  };

  /// A timeline is kept for `kept_past` after it is over, for clients that were cut off.
  explicit Schedule(std::shared_ptr<const std::vector<Division>> divisions = {},
                    Duration kept_past = longest_catch_up);

  /// One that holds only the newest epoch, to try orders on.
  Schedule sketch() const;

  History history() const { return timelines_; }
  /// Beside `history`, one for one.
  std::span<const Playback> playbacks() const { return playbacks_; }
  const Timeline& newest() const { return timelines_.back(); }
  const std::deque<LiveCue>& cues() const { return cues_; }
  std::uint32_t next_cue_serial() const { return cues_.empty() ? 1 : cues_.back().serial + 1; }
  std::uint32_t revision() const { return revision_; }
  /// The latest revision that clients should be told of at once, and not with their next ping.
  std::uint32_t urgent_revision() const { return urgent_revision_; }
  /// A client that holds less has missed an epoch for good.
  std::uint32_t forgotten_revision() const { return forgotten_revision_; }
  const StreamLine& clock() const { return clock_; }
  /// How many epochs have yet to begin.
  std::size_t pending(StreamTime now) const;

  /// At `time`, or where the newest epoch begins if that is later.
  Moment moment_at(StreamTime time) const;
  /// The command's line, or else after `delay`.
  Moment moment_of(const Timing& timing, Duration delay) const;
  /// The same for a change that must not wait behind epochs that have yet to begin. Those are brought forward
  /// to that moment, where they take no time, so a seek and then a pause is a pause at the seek's target.
  Moment overtake(const Timing& timing, Duration delay);
  Moment moment_after(Duration run) const;
  Position position_at(Moment moment) const;
  /// The first beat or bar line from `time` on; nothing while nothing ticks.
  std::optional<Moment> line_from(At at, StreamTime time) const;

  /// Starts an epoch. Of `timeline` it takes the state, start, speed, loop, end, entry, tempo, chart and
  /// track.
  void begin(Timeline timeline, Start start, Moment moment, std::shared_ptr<const Sound> sound = {});
  /// Gives the newest epoch another map that counts the same beats.
  void refine(std::shared_ptr<const TempoMap> tempo);
  /// Moves the newest epoch to where another player is. At a pace of 0 it stands still, whatever its state.
  void steer(StreamTime begins, double pace, bool urgent);
  /// Says what is expected to follow the newest epoch.
  void foresee(std::vector<Turn> turns);
  /// From the newest epoch on.
  void set_divisions(std::shared_ptr<const std::vector<Division>> divisions);
  /// Moves the current and pending timelines onto a better estimate of the stream's clock.
  void set_clock(const StreamLine& clock, StreamTime now, bool urgent);
  void fire(std::string id, std::vector<Argument> arguments, const Timing& timing);

  /// Forgets old timelines. Adds the sounds that no epoch needs any more to `unused`, if that is given.
  void forget_past(StreamTime now, std::vector<std::shared_ptr<const void>>* unused = nullptr);

 private:
  void place_on_clock(std::size_t index);

  std::shared_ptr<const std::vector<Division>> divisions_;
  Duration kept_past_;
  StreamLine clock_;
  std::vector<Timeline> timelines_;
  std::vector<Playback> playbacks_;
  std::vector<std::uint32_t> first_revisions_;  ///< Beside the timelines.
  std::deque<LiveCue> cues_;
  std::uint32_t revision_ = 0;
  std::uint32_t urgent_revision_ = 0;
  std::uint32_t forgotten_revision_ = 0;
};

}  // namespace tactus
