// What a game knows about the music in one frame. Everything here is real-time-safe.
#pragma once

#include <tactus/chart.hpp>
#include <tactus/event.hpp>

#include <memory>
#include <span>

namespace tactus {

/// Where the song was at some moment. Epoch and pass tell apart its visits to one position.
struct SongTime {
  Position position;
  std::uint32_t epoch = 0;
  std::int64_t pass = 0;
  bool playing = false;  ///< False while paused, stopped or not yet in sync.
  double speed = 1;
};

/// Valid until the next poll, with all that it points to.
struct Frame {
  LocalTime time;  ///< Of the poll.
  State state = State::stopped;

  /// Every event since the last poll, in order, each with its own due time.
  std::span<const Event> events;
  bool on_beat = false;  ///< Whether `events` holds one.
  bool on_bar = false;
  bool on_division(std::string_view name) const;

  /// For drawing: it is smooth, has the visual offset, and runs backwards only at a jump.
  /// The tempo, counts and phases below belong to it.
  Position position;
  Bpm bpm;
  Meter meter;
  Beats beats;
  std::int64_t beat = 0;
  std::int64_t bar = 0;
  int beat_in_bar = 0;
  double beat_phase = 0;  ///< From 0 on the beat towards 1.
  double bar_phase = 0;

  /// The song time of an input made at `time`. A note that this has passed by its last window is missed.
  SongTime input;

  /// Counters. They run on through seeks and loops, and start afresh after a stop or a reset of the counters.
  std::int64_t total_beats = 0;
  std::int64_t total_bars = 0;
  Duration elapsed{};  ///< Time spent playing.

  std::shared_ptr<const TempoMap> tempo;  ///< Never null.
  std::shared_ptr<const Chart> chart;     ///< Null with no chart, or while it is on its way.

  /// The notes or cues from `position` up to so much later, the end included.
  std::span<const Note> upcoming_notes(Duration ahead) const;
  std::span<const Note> upcoming_notes(Beats ahead) const;
  std::span<const Cue> upcoming_cues(Duration ahead) const;
  std::span<const Cue> upcoming_cues(Beats ahead) const;
  /// How far off a note or cue is, in song time or in beats. Negative once it has passed.
  Duration time_until(Position target) const { return target - position; }
  Beats beats_until(Position target) const { return {tempo->beats_at(target).value - beats.value}; }
};

}  // namespace tactus
