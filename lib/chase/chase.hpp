// The chase: from noisy reports of "the song is at P" to timelines.
//
// It runs on the reports' upper envelope, so its events are on time and not a step late. Small errors revise
// the timeline, and drawing glides through them. A report that playing cannot explain is a jump. While the
// position stands still the timeline is held up, and soon paused; while no report comes it coasts.
//
// The timeline is always a little ahead of what the reports have shown. It never takes that back: it waits
// there for the player, so no event is lost or doubled at an underrun or a pause.
#pragma once

#include <tactus/client.hpp>

#include "lib/chase/envelope.hpp"
#include "lib/chase/patience.hpp"

namespace tactus {

/// The song and its loop are those of the newest epoch that anything else began, such as a transport that
/// obeys a verb. That epoch holds until the next report. Pure logic. After construction it never allocates.
class Chase {
 public:
  static constexpr Duration longest_coast = std::chrono::seconds{3};

  /// The schedule must have an epoch, and outlive this.
  explicit Chase(Schedule& schedule, Duration coast = longest_coast) : schedule_(schedule), coast_(coast) {}

  /// The player said so at `time`. Events may have been given up to `given`.
  void report(const PlayerReport& report, StreamTime time, StreamTime given);
  /// Ends the song, and pauses once it has coasted for too long.
  void advance(const Horizon& horizon);

  /// The player may go round this loop, so the events at its end wait for a report that settles it.
  void suspect(Loop loop) { suspected_ = loop; }

  bool leads() const { return epoch_ == newest().epoch; }
  /// It is paused for want of reports.
  bool is_lost() const { return lost_ && leads(); }

 private:
  /// When a position was first reported.
  struct Sighting {
    StreamTime time;
    Position position;
  };
  using Start = Schedule::Start;

  // What the reports mean.
  bool take_over(Position position, StreamTime time);
  void await_sound(StreamTime time);
  void meet(Sighting seen, Duration overshoot);
  void stand(StreamTime time, bool paused);
  void move(Sighting seen, Duration wait, bool paused, Duration overshoot);
  bool is_reachable(Duration step, Duration wait) const;
  Duration laps_for(Sighting seen) const;
  void play_on(Sighting seen, Duration wait);
  void land(Sighting seen, Duration wait);
  void rest_at(Position position);
  bool has_ended() const;
  bool is_running_out() const;
  std::optional<Position> seam() const;

  // What that does to the schedule.
  const Timeline& newest() const { return schedule_.newest(); }
  StreamTime earliest_beginning() const;
  Moment cut(Position unrolled);
  void begin(State state, Position position, Start start, Moment moment, std::optional<Position> entry = {});
  void carry_on(State state, Moment moment);
  void hold(Moment moment);
  void run();

  Schedule& schedule_;
  Duration coast_;
  std::uint32_t epoch_ = 0;
  StreamTime given_;
  std::optional<Loop> loop_;
  std::optional<Position> end_;  ///< Only a song of known length ends before its player stops.

  // An unrolled position counts on through the passes of a loop.
  Envelope envelope_;
  Duration laps_{};   ///< What unrolls a report.
  Position base_;     ///< The newest epoch's start, unrolled.
  Position reached_;  ///< The furthest that its events may have been given, whatever its revision is now.

  std::optional<Sighting> latest_;
  StreamTime heard_;  ///< The latest report, which may have repeated that.
  Patience patience_;
  bool said_paused_ = true;
  /// A player shows a seek's target before it sounds, so the first report of a place can be ahead after all.
  bool unsure_ = false;
  /// The player went from here to 0, which is a stop unless it moves on.
  std::optional<Position> rewound_from_;
  /// It once went from one beat back to another, and may do so again.
  std::optional<Loop> suspected_;
  std::optional<StreamTime> at_seam_since_;
  bool lost_ = false;
};

}  // namespace tactus
