#include "lib/judge/referee.hpp"

#include <utility>

#include "lib/judge/points.hpp"

namespace tactus::judging {
namespace {

/// Windows include their ends, so what happens when one closes happens this much after it.
constexpr Duration tick{1};
/// A press looks no further along its lane, so that a pile of notes cannot make it slow.
constexpr std::size_t farthest_look = 256;
constexpr std::string_view miss_name = "miss";

}  // namespace

Referee::Referee(const Rules& rules, const Chart& chart, const Route& route)
    : windows(rules, chart),
      sheet(chart.lanes, chart.notes.size(), max_points(rules, chart)),
      rules_(rules),
      route_(route) {}

bool Referee::rewind(Duration time) {
  retime_holds();
  return sheet.rewind(time);
}

void Referee::pass(Duration time) {
  const auto& entries = sheet.entries;
  Tally& tally = sheet.tally;
  while (true) {
    const auto [note_due, note] = next_to_miss();
    const Slot mine = tally.next_mine < sheet.mines.size() ? sheet.mines[tally.next_mine] : no_slot;
    const Duration mine_due = mine != no_slot ? entries[mine].time + tick : forever;
    const Duration limit = std::min({time, note_due, mine_due});

    const int lane = next_hold_ <= limit ? first_hold_due() : 0;
    if (next_hold_ <= limit) {
      end_hold(lane, next_hold_, hold_due(sheet.lanes[lane]).kept);
    } else if (mine_due == limit) {
      pass_mine(mine, mine_due);
    } else if (note_due == limit) {
      expire(note, note_due);
    } else {
      return;
    }
  }
}

Referee::NoteDue Referee::next_to_miss() {
  const auto due = [&](Slot slot) {
    const Duration late = windows.lanes[sheet.judgements[slot].note.lane].take.late;
    return NoteDue{sheet.entries[slot].time + late + tick, slot};
  };
  Slot& oldest = sheet.tally.next_to_expire;
  while (oldest < sheet.entries.size() && !sheet.is_open(oldest)) ++oldest;
  if (oldest == sheet.entries.size()) return {};
  NoteDue first = due(oldest);
  if (first.time == sheet.entries[oldest].time + windows.soonest_miss + tick) return first;
  // A later note in a lane with narrower windows may be missed before it.
  for (std::size_t lane = 0; lane < sheet.lanes.size(); ++lane) {
    const std::size_t open = sheet.lanes[lane].first_open;
    if (open == sheet.queues[lane].size()) continue;
    if (const NoteDue other = due(sheet.queues[lane][open]); other.time < first.time) first = other;
  }
  return first;
}

void Referee::press(int lane_index, Duration time) {
  Lane& lane = sheet.lanes[lane_index];
  if (lane.down) release(lane_index, time);  // The release was lost, or the replay has none.
  const Choice choice = choose(lane_index, time);
  sheet.journal(time, lane_index);
  lane.down = true;
  lane.since = time;
  if (choice.mine != no_slot) explode(choice.mine, time);
  if (choice.note != no_slot) take(choice.note, time);
  if (choice.unjudged != no_slot) leave_out(choice.unjudged, time);
  if (choice.empty) ++sheet.tally.score.empty_presses;
  if (choice.empty && windows.lanes[lane_index].empty_breaks_combo) break_combo();
  watch_hold(lane_index);
}

void Referee::release(int lane_index, Duration time) {
  Lane& lane = sheet.lanes[lane_index];
  if (!lane.down) return;
  sheet.journal(time, lane_index);
  lane.down = false;
  if (lane.hold == no_slot || sheet.judgements[lane.hold].note.kind == NoteKind::roll) return;
  lane.since = time;
  if (rules_.holds == Rules::Holds::keep) return watch_hold(lane_index);
  const Route::End end = end_of(lane.hold);
  const Duration error = time - end.time;
  // Nobody can time a release to a jump, so a hold that was cut has no release to grade.
  end_hold(lane_index, time, windows.lanes[lane_index].release_rank(error) < windows.miss_rank,
           end.cut ? std::nullopt : std::optional{error});
}

/// False for an open note that is in a count-in, or that keeps its result from before a rewind.
bool Referee::is_judged(Slot slot) const {
  const Leg& leg = leg_of(slot);
  return sheet.judgements[slot].note.time >= leg.counts_from &&
         (leg.pass_turn != Action::seek_keep || sheet.standing_of(slot).slot == no_slot);
}

Referee::Choice Referee::choose(int lane, Duration time) const {
  Choice choice;
  Duration note_error{};
  Duration mine_distance = forever;
  Duration unjudged_distance = forever;
  const std::vector<Slot>& queue = sheet.queues[lane];
  const std::size_t first = sheet.lanes[lane].first_open;
  for (std::size_t i = first; i < std::min(queue.size(), first + farthest_look); ++i) {
    const Slot slot = queue[i];
    const Duration error = time - sheet.entries[slot].time;
    if (error < -windows.reach) break;
    const Judgement& judgement = sheet.judgements[slot];
    if (!sheet.is_open(slot)) continue;
    if (!is_judged(slot)) {
      const bool in_window = error >= -windows.lanes[lane].take.early;
      if (judgement.note.kind == NoteKind::mine || !in_window || abs(error) >= unjudged_distance) continue;
      choice.unjudged = slot;
      unjudged_distance = abs(error);
    } else if (judgement.note.kind == NoteKind::mine) {
      if (abs(error) > rules_.mine_window || abs(error) >= mine_distance) continue;
      choice.mine = slot;
      mine_distance = abs(error);
    } else if (error < -windows.lanes[lane].take.early) {
      choice.empty = choice.empty || error >= -rules_.empty_window;
    } else if (choice.note == no_slot || (error != note_error && prefers(lane, error, note_error))) {
      choice.note = slot;
      note_error = error;
    }
  }
  // A player who plays along must not spend the first note that counts on the last one that does not.
  if (unjudged_distance < std::min(mine_distance, choice.note == no_slot ? forever : abs(note_error)))
    return {.unjudged = choice.unjudged};
  if (choice.note != no_slot && abs(note_error) <= mine_distance) return {.note = choice.note};
  if (choice.mine != no_slot) return {.mine = choice.mine};
  return choice;
}

/// The candidate is the later note.
bool Referee::prefers(int lane, Duration candidate_error, Duration chosen_error) const {
  switch (rules_.pick) {
    case Rules::Pick::nearest: return abs(candidate_error) < abs(chosen_error);
    case Rules::Pick::nearest_later: return abs(candidate_error) <= abs(chosen_error);
    case Rules::Pick::earliest: return candidate_error >= Duration{};
    case Rules::Pick::combo:
      return !keeps_combo(windows.lanes[lane].press_rank(chosen_error)) &&
             keeps_combo(windows.lanes[lane].press_rank(candidate_error));
  }
  return false;
}

/// Makes an open slot the one that counts for its note, and journals it. If a later pass has already judged
/// the note, as in a loop that is shorter than the windows, it leaves the slot out and returns false.
bool Referee::claim(Slot slot, Duration time) {
  const int lane = sheet.judgements[slot].note.lane;
  const Slot old = sheet.standing_of(slot).slot;
  const bool replaces = old != no_slot && leg_of(std::max(old, slot)).pass_turn != Action::jump;
  if (replaces && old > slot) {
    leave_out(slot, time);
    return false;
  }
  if (replaces && old == sheet.lanes[lane].hold) end_hold(lane, time, true);
  sheet.journal(time, lane, slot);
  if (replaces) withdraw(sheet.tally, rules_, windows, sheet.judgements[old]);
  if (old == no_slot || old < slot) sheet.standing_of(slot).slot = slot;
  return true;
}

void Referee::leave_out(Slot slot, Duration time) {
  sheet.journal(time, sheet.judgements[slot].note.lane, slot);
  sheet.entries[slot].left_out = true;
  close_up(sheet.judgements[slot].note.lane);
}

void Referee::take(Slot slot, Duration time) {
  Judgement& judgement = sheet.judgements[slot];
  Lane& lane = sheet.lanes[judgement.note.lane];
  if (rules_.pick == Rules::Pick::earliest) {
    const std::vector<Slot>& queue = sheet.queues[judgement.note.lane];
    while (queue[lane.first_open] != slot) expire(queue[lane.first_open], time);
  }
  const Duration error = time - sheet.entries[slot].time;
  const int rank = windows.lanes[judgement.note.lane].press_rank(error);
  const bool holds_on = judgement.note.end && rank < windows.miss_rank;
  if (holds_on && lane.hold != no_slot) end_hold(judgement.note.lane, time, true);

  if (!claim(slot, time)) return;
  judgement.error = error;
  if (rank < windows.miss_rank) count_error(sheet.tally, error, 1);
  if (!holds_on || rules_.holds == Rules::Holds::keep) award(slot, rank);
  if (!holds_on) return decide(slot, rank < windows.miss_rank ? Outcome::hit : Outcome::miss);
  judgement.grade = rules_.grades[rank].name;
  lane.hold = slot;
  decide(slot, Outcome::holding);
}

void Referee::expire(Slot slot, Duration time) {
  const bool may_go_by = leg_of(slot).pass_turn == Action::move && sheet.standing_of(slot).slot != no_slot;
  if (may_go_by || !is_judged(slot) || route_.is_interrupted(sheet.entries[slot].leg, time))
    return leave_out(slot, time);
  if (!claim(slot, time)) return;
  if (sheet.judgements[slot].note.kind == NoteKind::mine) return decide(slot, Outcome::avoided);
  award(slot, windows.miss_rank);
  decide(slot, Outcome::miss);
}

void Referee::explode(Slot slot, Duration time) {
  if (!claim(slot, time)) return;
  count_explosion(sheet.tally, rules_, 1);
  decide(slot, Outcome::exploded);
}

void Referee::pass_mine(Slot slot, Duration time) {
  const int lane = sheet.judgements[slot].note.lane;
  sheet.journal(time, lane);
  ++sheet.tally.next_mine;
  if (sheet.lanes[lane].down && sheet.is_open(slot) && is_judged(slot) &&
      !route_.is_interrupted(sheet.entries[slot].leg, time)) {
    explode(slot, time);
  }
}

Route::End Referee::end_of(Slot slot) const {
  return route_.end_of(sheet.entries[slot].leg, *sheet.judgements[slot].note.end);
}

Referee::HoldDue Referee::hold_due(const Lane& lane) const {
  if (lane.hold == no_slot) return {};
  const Route::End end = end_of(lane.hold);
  const bool is_roll = sheet.judgements[lane.hold].note.kind == NoteKind::roll;
  if (is_roll || !lane.down) {
    const Duration last_chance = lane.since + (is_roll ? rules_.roll_gap : rules_.let_go);
    if (last_chance < end.time) return {last_chance + tick, false};
  } else if (rules_.holds == Rules::Holds::release && !end.cut) {
    const Window& let_up = windows.lanes[sheet.judgements[lane.hold].note.lane].let_up;
    const Duration due = std::max(end.time + let_up.late, lane.since) + tick;
    return {due, route_.is_interrupted(sheet.entries[lane.hold].leg, due)};
  }
  return {std::max(end.time, lane.since) + tick, true};
}

int Referee::first_hold_due() {
  int first = 0;
  next_hold_ = forever;
  for (int lane = 0; lane < std::ssize(sheet.lanes); ++lane) {
    if (sheet.lanes[lane].hold == no_slot) continue;
    const Duration due = hold_due(sheet.lanes[lane]).time;
    if (due < next_hold_) first = lane;
    next_hold_ = std::min(next_hold_, due);
  }
  return first;
}

void Referee::watch_hold(int lane) { next_hold_ = std::min(next_hold_, hold_due(sheet.lanes[lane]).time); }

void Referee::end_hold(int lane, Duration time, bool kept, std::optional<Duration> release_error) {
  const Slot slot = sheet.lanes[lane].hold;
  sheet.journal(time, lane, slot);
  sheet.lanes[lane].hold = no_slot;
  Judgement& judgement = sheet.judgements[slot];
  count_hold(sheet.tally, rules_, kept, 1);
  if (rules_.holds == Rules::Holds::keep) {
    judgement.outcome = kept ? Outcome::hit : Outcome::dropped;
    return;
  }
  if (!kept) {
    judgement.outcome = rules_.grades_drops ? Outcome::dropped : Outcome::miss;
    return award(slot, windows.miss_rank - (rules_.grades_drops ? 1 : 0));
  }
  const LaneWindows& own = windows.lanes[lane];
  judgement.release_error = release_error;
  judgement.outcome = Outcome::hit;
  award(slot,
        std::max(own.press_rank(*judgement.error), release_error ? own.release_rank(*release_error) : 0));
}

/// Takes a pending note out of its lane's queue.
void Referee::decide(Slot slot, Outcome outcome) {
  Judgement& judgement = sheet.judgements[slot];
  judgement.outcome = outcome;
  if (outcome == Outcome::miss && judgement.note.end) sheet.tally.most_points += rules_.held_score;
  close_up(judgement.note.lane);
}

void Referee::close_up(int lane) {
  const std::vector<Slot>& queue = sheet.queues[lane];
  std::uint32_t& first = sheet.lanes[lane].first_open;
  while (first < queue.size() && !sheet.is_open(queue[first])) ++first;
}

void Referee::award(Slot slot, int rank) {
  Tally& tally = sheet.tally;
  sheet.judgements[slot].grade =
      rank == windows.miss_rank ? miss_name : std::string_view(rules_.grades[rank].name);
  count_grade(tally, rules_, rank, 1);
  if (!keeps_combo(rank)) return break_combo();
  // A note is in one combo once, however often it comes round.
  const bool is_new = std::exchange(sheet.standing_of(slot).streak, tally.streak) != tally.streak;
  if (is_new || leg_of(slot).pass_turn == Action::jump) ++tally.score.combo;
  tally.score.max_combo = std::max(tally.score.max_combo, tally.score.combo);
}

void Referee::break_combo() {
  sheet.tally.score.combo = 0;
  ++sheet.tally.streak;
}

}  // namespace tactus::judging
