#include "lib/judge/attempt.hpp"

#include "lib/time/text.hpp"

namespace tactus::judging {
namespace {

Position bounded(Position position) {
  return std::clamp(position, Position{-longest_duration}, Position{longest_duration});
}

}  // namespace

Attempt::Attempt(const Rules& rules, std::shared_ptr<const Chart> chart, Position from)
    : chart_(std::move(chart)),
      route_(bounded(from)),
      referee_(rules, *chart_, route_),
      now_(route_.locate(0, from)) {
  inputs_.reserve(2 * chart_->notes.size());
  list_from(0);
}

void Attempt::input(std::size_t leg, Position position, int lane, bool down) {
  if (lane < 0 || lane >= chart_->lanes) return;
  const Route::Place place = route_.locate(leg, position);
  const auto order = [](const Input& one) { return std::pair{one.place.time, one.place.leg}; };
  const Input input{place, lane, down};
  if (inputs_.empty() || order(inputs_.back()) <= order(input)) {
    rewind(place.time);
    inputs_.push_back(input);
  } else {
    rewind(place.time - Duration{1});
    inputs_.insert(std::ranges::upper_bound(inputs_, order(input), {}, order), input);
  }
  if (place.time > now_.time) now_ = place;
}

void Attempt::reach(std::size_t leg, Position position) {
  const Route::Place place = route_.locate(leg, position);
  if (place.time > now_.time) now_ = place;
}

void Attempt::jump(Position from, Position to, Action how) {
  turn({.time = from, .action = how, .to = bounded(to)});
}

void Attempt::count_in(Position from, Position until) {
  if (bounded(until) != route_.legs().back().counts_from)
    turn({.time = from, .action = Action::count_in, .to = bounded(until)});
}

void Attempt::set_speed(Position from, double speed) {
  if (!(speed >= 0.01 && speed <= 100))
    throw Error("a speed must be from 0.01 to 100, not " + number_text(speed));
  if (speed != route_.legs().back().speed) turn({.time = from, .action = Action::speed, .speed = speed});
}

void Attempt::turn(ReplayRow row) {
  const std::size_t leg = route_.last();
  const Duration reach = referee_.windows.reach;
  const bool seeks = is_seek(row.action);
  row.time = std::max(bounded(row.time), route_.legs()[leg].from);
  // Inputs that were made before the game heard of the turn stand.
  if (!inputs_.empty() && inputs_.back().place.leg == leg)
    row.time = std::max(row.time, inputs_.back().place.position);
  // Whatever was open at a seek is over within the gap.
  const Duration time = route_.turn(row, reach + referee_.windows.longest_wait + Duration{2});
  if (now_.time >= time)
    now_ = seeks ? Route::Place{leg, row.time, time} : route_.locate(leg + 1, route_.legs().back().from);

  rewind(time - reach - Duration{1});
  sheet().truncate(seeks ? time + reach + Duration{1} : time);
  referee_.retime_holds();
  // The notes at the turn are listed again, from the last one that stays.
  if (sheet().entries.empty()) return list_from(0);
  listing_leg_ = sheet().entries.back().leg;
  listing_note_ = sheet().judgements.back().index + std::size_t{1};
}

void Attempt::rewind(Duration time) {
  if (time >= settled_) return;
  settled_ = referee_.rewind(time) ? time : -forever;
  while (judged_inputs_ > 0 && inputs_[judged_inputs_ - 1].place.time > settled_) --judged_inputs_;
}

void Attempt::list_from(std::size_t leg) {
  const Position position = std::max(route_.legs()[leg].from, route_.legs()[leg].lists_from);
  listing_leg_ = leg;
  listing_note_ = std::ranges::lower_bound(chart_->notes, position, {}, &Note::time) - chart_->notes.begin();
}

/// A note just past the place that a seek left may have been hit early, and that hit stands.
bool Attempt::is_in_leg(const Note& note, std::size_t leg) const {
  const std::vector<Leg>& legs = route_.legs();
  return note.time < legs[leg].to ||
         (leg < route_.last() && is_seek(legs[leg + 1].turn) &&
          legs[leg].time_of(note.time) <= legs[leg + 1].turn_time + referee_.windows.reach);
}

void Attempt::list_notes(Duration until) {
  const std::vector<Note>& notes = chart_->notes;
  while (true) {
    const Leg& leg = route_.legs()[listing_leg_];
    if (listing_note_ < notes.size() && is_in_leg(notes[listing_note_], listing_leg_)) {
      const Duration time = leg.time_of(notes[listing_note_].time);
      if (time > until) return;
      sheet().add(notes[listing_note_], static_cast<std::uint32_t>(listing_note_),
                  {time, static_cast<std::uint32_t>(listing_leg_)});
      ++listing_note_;
    } else if (listing_leg_ < route_.last()) {
      list_from(listing_leg_ + 1);
    } else {
      return;
    }
  }
}

void Attempt::settle() {
  list_notes(now_.time + referee_.windows.reach);
  for (; judged_inputs_ < inputs_.size(); ++judged_inputs_) {
    const Input& input = inputs_[judged_inputs_];
    referee_.pass(input.place.time);
    if (input.down) {
      referee_.press(input.lane, input.place.time);
    } else {
      referee_.release(input.lane, input.place.time);
    }
  }
  referee_.pass(now_.time);
  settled_ = now_.time;
}

bool Attempt::adopt(const std::shared_ptr<const Chart>& chart) {
  const bool same = chart->notes == chart_->notes && chart->lanes == chart_->lanes &&
                    chart->overall_difficulty == chart_->overall_difficulty &&
                    chart->window_scale == chart_->window_scale && chart->style == chart_->style;
  if (same) chart_ = chart;
  return same;
}

Outcome Attempt::outcome_of(const Note& note) const {
  const std::vector<Note>& notes = chart_->notes;
  const Scoresheet& sheet = referee_.sheet;
  if (std::less{}(&note, notes.data()) || !std::less{}(&note, notes.data() + notes.size()))
    return Outcome::pending;
  const Slot slot = sheet.standings[&note - notes.data()].slot;
  if (slot == no_slot) return Outcome::pending;
  const Leg& now = route_.legs().back();
  const bool stands = route_.legs()[sheet.entries[slot].leg].pass == now.pass ||
                      now.pass_turn == Action::seek_keep || note.time < now.counts_from;
  return stands ? sheet.judgements[slot].outcome : Outcome::pending;
}

bool Attempt::is_complete() const {
  const Scoresheet& sheet = referee_.sheet;
  return listing_leg_ == route_.last() && listing_note_ == chart_->notes.size() &&
         sheet.tally.next_to_expire == sheet.entries.size() &&
         std::ranges::all_of(sheet.lanes, [](const Lane& lane) { return lane.hold == no_slot; });
}

Replay Attempt::replay() const {
  Replay replay;
  const std::vector<Leg>& legs = route_.legs();
  if (!chart_->notes.empty() && legs.front().from > chart_->notes.front().time) {
    replay.push_back({.time = legs.front().from, .action = Action::start});
  }
  auto input = inputs_.begin();
  for (std::size_t leg = 0; leg < legs.size(); ++leg) {
    if (leg > 0) {
      ReplayRow row{.time = legs[leg - 1].to, .action = legs[leg].turn};
      if (has_target(row.action)) row.to = legs[leg].jumped() ? legs[leg].from : legs[leg].counts_from;
      if (row.action == Action::speed) row.speed = legs[leg].speed;
      replay.push_back(row);
    }
    for (; input != inputs_.end() && input->place.leg == leg; ++input) {
      replay.push_back({input->place.position, input->lane, input->down ? Action::press : Action::release});
    }
  }
  // A stop may lie before the last leg: the game hears of a turn before its inputs, which lag, reach it.
  if (!is_complete()) {
    const Leg& last = legs.back();
    const Position stop = now_.leg == route_.last()
                              ? now_.position
                              : last.anchor + scaled(now_.time - last.anchor_time, last.speed);
    replay.push_back({.time = stop, .action = Action::stop});
  }
  return replay;
}

void Attempt::load(const Replay& replay) {
  Replay rows = replay;
  const auto is_input = [](const ReplayRow& row) { return row.action <= Action::release; };
  for (auto row = rows.begin(); row != rows.end();) {
    const auto turn = std::find_if_not(row, rows.end(), is_input);
    std::ranges::stable_sort(row, turn, {}, &ReplayRow::time);
    const std::size_t leg = route_.last();
    // In the order of the legs, even if a row lies outside its own.
    const Position from = route_.earliest(leg);
    for (; row != turn; ++row) input(leg, std::max(row->time, from), row->lane, row->action == Action::press);
    if (row == rows.end()) break;
    if (is_jump(row->action)) jump(row->time, row->to, row->action);
    if (row->action == Action::count_in) count_in(row->time, row->to);
    if (row->action == Action::speed) set_speed(row->time, row->speed);
    if (row->action == Action::stop) {
      const Duration time = route_.legs()[leg].time_of(bounded(row->time));
      if (time > now_.time) now_ = {leg, bounded(row->time), time};
      return;
    }
    ++row;
  }
  finish();
}

}  // namespace tactus::judging
