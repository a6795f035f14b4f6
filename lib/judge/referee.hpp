// The rules at work: inputs and the passing of play time become marks on a scoresheet.
#pragma once

#include "lib/judge/scoresheet.hpp"
#include "lib/judge/windows.hpp"

namespace tactus::judging {

/// Times must not fall between calls, except across `rewind`.
class Referee {
 public:
  /// `rules` and `route` must outlive it.
  Referee(const Rules& rules, const Chart& chart, const Route& route);

  /// Decides what falls due up to `time`: misses, mines and the ends of holds.
  void pass(Duration time);
  /// `pass(time)` must come first.
  void press(int lane, Duration time);
  void release(int lane, Duration time);
  /// As `Scoresheet::rewind`.
  bool rewind(Duration time);
  /// Must follow a turn of the route, which may move the ends of holds.
  void retime_holds() { next_hold_ = -forever; }

  const Windows windows;
  Scoresheet sheet;

 private:
  struct Choice {
    Slot note = no_slot;
    Slot mine = no_slot;
    bool empty = false;
    Slot unjudged = no_slot;  ///< A note that takes the press and is not judged.
  };
  struct HoldDue {
    Duration time = forever;
    bool kept = false;
  };
  struct NoteDue {
    Duration time = forever;
    Slot note = no_slot;
  };

  NoteDue next_to_miss();
  const Leg& leg_of(Slot slot) const { return route_.legs()[sheet.entries[slot].leg]; }
  bool is_judged(Slot slot) const;
  Choice choose(int lane, Duration time) const;
  bool prefers(int lane, Duration candidate_error, Duration chosen_error) const;
  bool keeps_combo(int rank) const { return rank < windows.miss_rank && rules_.grades[rank].keeps_combo; }
  Route::End end_of(Slot slot) const;
  HoldDue hold_due(const Lane& lane) const;
  int first_hold_due();
  void watch_hold(int lane);

  bool claim(Slot slot, Duration time);
  void leave_out(Slot slot, Duration time);
  void take(Slot slot, Duration time);
  void expire(Slot slot, Duration time);
  void explode(Slot slot, Duration time);
  void pass_mine(Slot slot, Duration time);
  void end_hold(int lane, Duration time, bool kept, std::optional<Duration> release_error = {});
  void decide(Slot slot, Outcome outcome);
  void close_up(int lane);
  void award(Slot slot, int rank);
  void break_combo();

  const Rules& rules_;
  const Route& route_;
  Duration next_hold_ = forever;  ///< No hold falls due before this.
};

}  // namespace tactus::judging
