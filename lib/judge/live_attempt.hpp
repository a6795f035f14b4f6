// From a client's frames and song times to an attempt's legs and positions.
#pragma once

#include <bitset>
#include <deque>

#include "lib/judge/attempt.hpp"

namespace tactus::judging {

class LiveAttempt {
 public:
  /// `rules` must outlive it. `chart` may be null.
  LiveAttempt(const Rules& rules, std::shared_ptr<const Chart> chart);

  void input(int lane, bool down, const SongTime& time);
  void update(const Frame& frame);
  void restart(Position from);

  Attempt& attempt() const { return *attempt_; }
  Action seek_action() const { return rewind == Rewind::keep ? Action::seek_keep : Action::seek_rejudge; }

  Rewind rewind = Rewind::keep;

 private:
  /// One pass of one epoch.
  struct Visit {
    std::uint32_t epoch;
    std::int64_t pass;
    std::size_t leg;
    std::optional<Position> entered;  ///< Until the visit's speed is known.
  };
  struct Input {
    int lane;
    bool down;
    SongTime time;
  };
  enum class Phase : std::uint8_t { waiting, playing, ended };
  using Keys = std::bitset<Chart::max_lanes>;

  void begin(std::shared_ptr<const Chart> chart, Position from);
  void follow(const Event& event, const std::shared_ptr<const Chart>& chart);
  void follow_count_in(const Event& event);
  void enter(std::uint32_t epoch, std::int64_t pass, Position position);
  Visit* find(std::uint32_t epoch, std::int64_t pass);
  Visit* find_before(const SongTime& time);
  void learn_speed(Visit& visit, double speed);
  std::optional<Position> place_of_change(const Frame& frame) const;
  void follow_events(const Frame& frame);
  void apply(const Input& input, Visit& visit);
  void resume(const SongTime& time);

  const Rules& rules_;
  std::unique_ptr<Attempt> attempt_;
  Phase phase_ = Phase::waiting;
  std::deque<Visit> visits_;  ///< The latest few, oldest first.
  std::vector<Input> early_;  ///< Inputs in a visit that no frame has told of yet.
  Keys down_;                 ///< As the attempt knows them.
  Keys let_go_;               ///< In a pause, and not pressed again.
  SongTime pause_;
  std::size_t pause_leg_ = 0;
  std::optional<LocalTime> chart_changed_;
  LocalTime last_poll_;
  SongTime last_input_time_;
};

}  // namespace tactus::judging
