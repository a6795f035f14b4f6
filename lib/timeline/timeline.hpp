// The timeline: "at clock time T the song is at position P, moving at rate R".
// Everything here is a pure function of the value, thread-safe and real-time-safe.
#pragma once

#include <tactus/chart.hpp>
#include <tactus/event.hpp>
#include <tactus/way.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lib/time/duration.hpp"
#include "lib/time/frame_label.hpp"

namespace tactus {

struct DaemonClock {
  using duration = Duration;
};

/// A time on the monotonic clock of the daemon's machine.
using DaemonTime = std::chrono::time_point<DaemonClock, Duration>;

/// A position, and how often the loop had wrapped when the song reached it.
struct LoopPlace {
  std::int64_t pass = 0;
  Position position;
  friend auto operator<=>(LoopPlace, LoopPlace) = default;
};

/// An epoch that will begin unless the command that waits for its line is cancelled. It gives no events: it
/// only tells a game what to draw. Another song counts as a stop.
struct Turn {
  static constexpr std::size_t most = 2;

  Duration previous_run{};
  State state = State::playing;
  Position start;
  double speed = 1;
  std::optional<Loop> loop;
  friend bool operator==(const Turn&, const Turn&) = default;
};

/// A song's place in a show.
struct Track {
  int number = 0;       ///< In its set list, from 1; 0 for any other song.
  FrameLabel timecode;  ///< At position 0.
  friend bool operator==(Track, Track) = default;
};

/// What the song does from `start` until the next epoch takes over.
struct Timeline {
  std::uint32_t epoch = 0;     ///< Rises with each change of the transport. An epoch is never withdrawn.
  std::uint32_t revision = 0;  ///< Rises when it is refined, or brought forward before it began.
  State state = State::stopped;
  bool jump = true;  ///< False when `start` is where the epoch before left off, with the same beat indices.

  DaemonTime since;  ///< When `start` sounds.
  Position start;
  double rate = 0;   ///< Song seconds in a second of the clock: the speed, and the sound card's drift.
  double speed = 1;  ///< The practice speed alone.
  std::optional<Loop> loop;  ///< Ends after `start`.
  std::optional<Position> end;
  /// Where the cues, the notes and the sound begin, if not at `start`. Later than that, it ends a count-in.
  std::optional<Position> entry;

  /// How far the epoch before this one ran. Handing over by distance and not by time keeps an event at the
  /// boundary on the same side of it, whichever revision of either epoch a client holds.
  Duration previous_run{};

  /// A leg is the music from one seek, restart or load to the next, and is named by its first epoch. Its
  /// passes are counted on through its epochs. A cue is given once in each pass of a leg.
  std::uint32_t leg = 0;
  std::int64_t first_pass = 0;  ///< Of the leg, at `start`.

  std::shared_ptr<const TempoMap> tempo;
  std::shared_ptr<const Chart> chart;                      ///< May be null.
  std::shared_ptr<const std::vector<Division>> divisions;  ///< May be null.
  std::shared_ptr<const std::vector<Turn>> turns;          ///< May be null. Only the newest epoch's count.

  Track track;  ///< For the daemon's outputs. It is not sent to clients.

  // In a client's copy: what it lacks so far, and will get.
  bool awaits_chart = false;
  bool awaits_earlier = false;  ///< The epoch just before this one.

  /// Makes this a part of the leg of `before`, the epoch just before it.
  void go_on_from(const Timeline& before);

  /// Song time covered since `start`, over all passes. Negative before `since`.
  Duration run_at(DaemonTime time) const { return scaled(time - since, rate); }
  DaemonTime time_after(Duration run) const { return rate > 0 ? since + scaled(run, 1 / rate) : since; }
  LoopPlace place_after(Duration run) const;
  Duration run_to(LoopPlace place) const;

  /// Held at `start` before `since`, and at `end` once the song is over.
  LoopPlace place_at(DaemonTime time) const;
  Position position_at(DaemonTime time) const { return place_at(time).position; }
  bool counts_in(LoopPlace place) const { return entry && place < LoopPlace{0, *entry}; }
  Bpm bpm_at(Position position) const { return {tempo->bpm_at(position).value * speed}; }
};

/// Recent, current and pending timelines, by rising epoch.
using History = std::span<const Timeline>;

/// A consumer that was cut off for up to this long is still given the cues that it missed.
inline constexpr Duration longest_catch_up = std::chrono::seconds{60};

/// That epoch, and the first that is later; null if there is none.
const Timeline* find_epoch(History history, std::uint32_t epoch);
const Timeline* find_after(History history, std::uint32_t epoch);

/// The timeline in force at `time`, or the oldest one. `history` must not be empty.
const Timeline& timeline_at(History history, DaemonTime time);

/// An event that stands wherever the music is at `time`, and not at a place of its own in the song.
Event event_at(History history, DaemonTime time, EventType type);

}  // namespace tactus
