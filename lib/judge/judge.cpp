#include <tactus/judge.hpp>

#include "lib/judge/live_attempt.hpp"
#include "lib/judge/rules_check.hpp"

namespace tactus {

struct Judge::Parts {
  Parts(Rules checked, std::shared_ptr<const Chart> chart)
      : rules(std::move(checked)), live(rules, std::move(chart)) {}

  judging::Attempt& attempt() const { return live.attempt(); }
  std::span<const Judgement> report() const {
    attempt().settle();
    return attempt().sheet().report();
  }
  void jump(Position from, Position to, judging::Action how) const {
    attempt().jump(from, to, how);
    attempt().settle();
  }

  /// Whether the turn of the note that a game is drawing comes after a jump, and will be judged anew.
  bool comes_afresh(const Note& note) const {
    const auto spot = way.nearest(note.time);
    return spot && way.follows_jump(*spot) &&
           (live.rewind == Rewind::rejudge || (loop && note.time >= loop->begin && note.time < loop->end));
  }

  Rules rules;
  judging::LiveAttempt live;
  Way way;  ///< This and the loop are the latest frame's.
  std::optional<Loop> loop;
};

Judge::Judge(const Rules& rules) : Judge(nullptr, rules) {}

Judge::Judge(std::shared_ptr<const Chart> chart, const Rules& rules) {
  check(rules);
  parts_ = std::make_unique<Parts>(rules, std::move(chart));
}

Judge::Judge(Judge&&) noexcept = default;
Judge& Judge::operator=(Judge&&) noexcept = default;
Judge::~Judge() = default;

void Judge::input(int lane, bool down, const SongTime& time) {
  parts_->live.input(lane, down, time);
  parts_->attempt().settle();
}

void Judge::input(int lane, bool down, Position position) {
  parts_->attempt().input(parts_->attempt().route().last(), position, lane, down);
  parts_->attempt().settle();
}

std::span<const Judgement> Judge::update(const Frame& frame) {
  parts_->live.update(frame);
  parts_->way = frame.way;
  parts_->loop = frame.loop;
  return parts_->report();
}

std::span<const Judgement> Judge::advance(Position position) {
  parts_->attempt().reach(parts_->attempt().route().last(), position);
  return parts_->report();
}

std::span<const Judgement> Judge::finish() {
  parts_->attempt().finish();
  return parts_->report();
}

void Judge::seek(Position from, Position to) { parts_->jump(from, to, parts_->live.seek_action()); }
void Judge::wrap(Position from, Position to) { parts_->jump(from, to, judging::Action::wrap); }

void Judge::jump(Position from, Position to) {
  parts_->jump(from, to, parts_->live.rewind == Rewind::keep ? judging::Action::move : judging::Action::wrap);
}

void Judge::count_in(Position from, Position until) {
  parts_->attempt().count_in(from, until);
  parts_->attempt().settle();
}

void Judge::set_speed(Position from, double speed) {
  parts_->attempt().set_speed(from, speed);
  parts_->attempt().settle();
}

void Judge::set_rewind(Rewind rewind) { parts_->live.rewind = rewind; }
void Judge::restart(Position from) { parts_->live.restart(from); }

Score Judge::score() const { return parts_->attempt().sheet().score(); }
std::span<const Judgement> Judge::judgements() const { return parts_->attempt().sheet().listed(); }
Replay Judge::replay() const { return parts_->attempt().replay(); }
const Rules& Judge::rules() const { return parts_->rules; }

Outcome Judge::outcome_of(const Note& note) const {
  const Outcome outcome = parts_->attempt().outcome_of(note);
  return outcome != Outcome::holding && parts_->comes_afresh(note) ? Outcome::pending : outcome;
}

Judge judge_replay(std::shared_ptr<const Chart> chart, const Rules& rules, const Replay& replay) {
  Judge judge(std::move(chart), rules);
  if (!replay.empty() && replay.front().action == ReplayRow::Action::start)
    judge.restart(replay.front().time);
  judge.parts_->attempt().load(replay);
  judge.parts_->attempt().settle();
  return judge;
}

}  // namespace tactus
