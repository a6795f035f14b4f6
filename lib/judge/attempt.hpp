// One play of one chart. Keeps the referee's view in the order of play time, however the news arrives: what
// is learnt late rewinds the scoresheet, and the inputs since then are judged again.
#pragma once

#include "lib/judge/referee.hpp"
#include "lib/time/duration.hpp"

namespace tactus::judging {

class Attempt {
 public:
  /// `rules` must outlive it.
  Attempt(const Rules& rules, std::shared_ptr<const Chart> chart, Position from);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;

  /// These only note what happened, for `settle`.
  void input(std::size_t leg, Position position, int lane, bool down);
  void reach(std::size_t leg, Position position);
  void finish() { now_ = {route_.last(), Position{longest_duration}, forever - Duration{1}}; }
  /// `how` is one for which `is_jump` holds.
  void jump(Position from, Position to, Action how);
  void count_in(Position from, Position until);
  void set_speed(Position from, double speed);
  void load(const Replay& replay);

  /// Brings the scoresheet up to the latest time that was reached.
  void settle();

  /// Goes on with another copy of the chart, if judging it is the same.
  bool adopt(const std::shared_ptr<const Chart>& chart);

  const std::shared_ptr<const Chart>& chart() const { return chart_; }
  const Route& route() const { return route_; }
  Scoresheet& sheet() { return referee_.sheet; }
  Outcome outcome_of(const Note& note) const;
  Replay replay() const;

 private:
  struct Input {
    Route::Place place;
    int lane;
    bool down;
  };

  void turn(ReplayRow row);
  void rewind(Duration time);
  void list_notes(Duration until);
  void list_from(std::size_t leg);
  bool is_in_leg(const Note& note, std::size_t leg) const;
  bool is_complete() const;

  std::shared_ptr<const Chart> chart_;
  Route route_;
  Referee referee_;
  std::vector<Input> inputs_;  ///< By play time, then leg, then arrival.
  std::size_t judged_inputs_ = 0;
  Route::Place now_;
  Duration settled_ = -forever;
  /// The next note to go on the scoresheet.
  std::size_t listing_leg_ = 0;
  std::size_t listing_note_ = 0;
};

}  // namespace tactus::judging
