// The timelines and live cues that a source has decided on. The daemon and the offline clock each have one.
#pragma once

#include <deque>
#include <functional>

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
  Duration age{};  ///< How long ago the command at hand was given. A tap or a downbeat means that moment.
};

/// Pure logic: it reads no clock. Not thread-safe.
class Schedule {
 public:
  static constexpr std::size_t max_timelines = 128;
  static constexpr std::size_t max_waiting = 64;
  static constexpr std::size_t kept_cues = 1024;

  /// A point in the newest epoch.
  struct Moment {
    StreamTime time;
    Duration run{};
    std::uint32_t epoch = 0;
  };
  using Change = std::function<void(Moment)>;

  /// What a timeline means for the sound card.
  struct Playback {
    StreamTime begins;
    std::shared_ptr<const Sound> sound;
  };

  /// A timeline is kept for `kept_past` after it is over. By default that suits an output with the largest
  /// negative latency.
  explicit Schedule(std::shared_ptr<const std::vector<Division>> divisions = {},
                    Duration kept_past = std::chrono::seconds{3});

  History history() const { return timelines_; }
  /// Beside `history`, one for one.
  std::span<const Playback> playbacks() const { return playbacks_; }
  const Timeline& newest() const { return timelines_.back(); }
  const std::deque<LiveCue>& cues() const { return cues_; }
  std::uint32_t next_cue_serial() const { return cues_.empty() ? 1 : cues_.back().serial + 1; }
  std::uint32_t revision() const { return revision_; }
  /// The latest revision that clients should be told of at once, and not with their next ping.
  std::uint32_t urgent_revision() const { return urgent_revision_; }
  const StreamLine& clock() const { return clock_; }

  /// At `time`, or where the newest epoch begins if that is later: decisions are never taken back.
  Moment moment_at(StreamTime time) const;
  Moment moment_after(Duration run) const;
  Position position_at(Moment moment) const;
  /// The first beat or bar line from `time` on; nothing while nothing ticks.
  std::optional<Moment> line_from(At at, StreamTime time) const;

  /// Starts an epoch. The schedule fills in the numbers, `since`, `rate`, `previous_run` and the divisions.
  void begin(Timeline timeline, Moment moment, std::shared_ptr<const Sound> sound = {});
  /// Gives the newest epoch another map that counts the same beats.
  void refine(std::shared_ptr<const TempoMap> tempo);
  /// From the newest epoch on.
  void set_divisions(std::shared_ptr<const std::vector<Division>> divisions);
  /// Moves the current and pending timelines onto a better estimate of the stream's clock.
  void set_clock(const StreamLine& clock, StreamTime now, bool urgent);

  /// Makes `change` after `delay`, or on a beat or bar line that is at least a lead away.
  /// While nothing ticks there is no line to wait for. Throws `Error` when too many changes are pending.
  void when(At at, const Horizon& horizon, Duration delay, Change change);
  /// Throws `Error` when too many changes are pending.
  void check_room(const Horizon& horizon) const;
  /// Obeys `cue ID [ARGUMENT...]`. Throws `Error`.
  void fire(const Command& command, const Horizon& horizon);
  void forget_waiting() { waiting_.clear(); }

  /// Makes the waiting changes whose line is near, and forgets old timelines.
  void advance(const Horizon& horizon);
  std::optional<StreamTime> next_wake() const;

 private:
  struct Waiting {
    At at;
    StreamTime earliest;
    Change change;
  };

  std::optional<Moment> next_line() const;
  void place_on_clock(std::size_t index);

  std::shared_ptr<const std::vector<Division>> divisions_;
  Duration kept_past_;
  StreamLine clock_;
  std::vector<Timeline> timelines_;
  std::vector<Playback> playbacks_;
  std::vector<Waiting> waiting_;
  std::vector<Change> due_;  ///< Kept between calls, so that an offline clock's poll need not allocate.
  Duration lead_{};
  std::deque<LiveCue> cues_;
  std::uint32_t revision_ = 0;
  std::uint32_t urgent_revision_ = 0;
};

}  // namespace tactus
