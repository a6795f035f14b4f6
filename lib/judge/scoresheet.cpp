#include "lib/judge/scoresheet.hpp"

#include <utility>

namespace tactus::judging {

Scoresheet::Scoresheet(std::size_t lane_count, std::size_t note_count, std::int64_t max_points)
    : queues(lane_count),
      standings(note_count),
      lanes(lane_count),
      journal_(journal_size),
      max_points_(max_points) {
  judgements.reserve(note_count);
  entries.reserve(note_count);
  reported_.reserve(note_count);
}

void Scoresheet::add(const Note& note, std::uint32_t index, Entry entry) {
  if (entries.size() >= Judge::max_judgements) {
    throw Error("one attempt may pass at most " + std::to_string(Judge::max_judgements) + " notes");
  }
  const auto slot = static_cast<Slot>(entries.size());
  judgements.push_back({.note = note, .index = index});
  entries.push_back(entry);
  reported_.emplace_back();
  queues[note.lane].push_back(slot);
  if (note.kind == NoteKind::mine) mines.push_back(slot);
}

void Scoresheet::truncate(Duration time) {
  while (!entries.empty() && entries.back().time >= time) {
    const Note& note = judgements.back().note;
    queues[note.lane].pop_back();
    if (note.kind == NoteKind::mine) mines.pop_back();
    judgements.pop_back();
    entries.pop_back();
    reported_.pop_back();
  }
  listed_until_ = std::min(listed_until_, entries.size());
  std::erase_if(touched_, [&](Slot slot) { return slot >= entries.size(); });
}

void Scoresheet::touch(Slot slot) {
  listed_until_ = std::min<std::size_t>(listed_until_, slot);
  if (!std::exchange(reported_[slot].touched, true)) touched_.push_back(slot);
}

void Scoresheet::journal(Duration time, int lane, Slot slot) {
  Undo& undo = journal_[steps_ % journal_size];
  if (steps_++ - oldest_ == journal_size) {
    forgotten_ = undo.time;
    ++oldest_;
  }
  undo.time = time;
  undo.lane_index = lane;
  undo.slot = slot;
  undo.lane = lanes[lane];
  undo.tally = tally;
  if (slot == no_slot) return;
  undo.judgement = judgements[slot];
  undo.standing = standing_of(slot);
  touch(slot);
}

bool Scoresheet::rewind(Duration time) {
  if (time < forgotten_) {
    clear();
    return false;
  }
  while (steps_ > oldest_ && journal_[(steps_ - 1) % journal_size].time > time) {
    const Undo& undo = journal_[--steps_ % journal_size];
    lanes[undo.lane_index] = undo.lane;
    tally = undo.tally;
    if (undo.slot == no_slot) continue;
    judgements[undo.slot] = undo.judgement;
    standing_of(undo.slot) = undo.standing;
    entries[undo.slot].left_out = false;
    touch(undo.slot);
  }
  return true;
}

void Scoresheet::clear() {
  for (Slot slot = 0; slot < judgements.size(); ++slot) {
    judgements[slot] = {.note = judgements[slot].note, .index = judgements[slot].index};
    standing_of(slot) = {};
    entries[slot].left_out = false;
    touch(slot);
  }
  std::ranges::fill(lanes, Lane{});
  tally = {};
  steps_ = oldest_ = 0;
  forgotten_ = -forever;
}

std::span<const Judgement> Scoresheet::report() {
  report_.clear();
  for (const Slot slot : touched_) {
    const Judgement& now = judgements[slot];
    const Reported before = std::exchange(reported_[slot], {now.outcome, now.grade});
    if (now.outcome != Outcome::pending && (now.outcome != before.outcome || now.grade != before.grade)) {
      report_.push_back(now);
    }
  }
  touched_.clear();
  return report_;
}

std::span<const Judgement> Scoresheet::listed() {
  while (!listed_slots_.empty() && listed_slots_.back() >= listed_until_) listed_slots_.pop_back();
  listed_.resize(listed_slots_.size());
  for (; listed_until_ < entries.size(); ++listed_until_) {
    if (entries[listed_until_].left_out) continue;
    listed_.push_back(judgements[listed_until_]);
    listed_slots_.push_back(static_cast<Slot>(listed_until_));
  }
  return listed_;
}

Score Scoresheet::score() const {
  Score score = tally.score;
  score.max_points = max_points_;
  if (tally.most_points > 0) {
    score.accuracy = std::clamp(
        static_cast<double>(score.points - tally.bonus) / static_cast<double>(tally.most_points), 0.0, 1.0);
  }
  if (tally.errors > 0) {
    const double mean = tally.error_sum / tally.errors;
    score.mean_error = from_nanoseconds(mean);
    score.error_spread =
        from_nanoseconds(std::sqrt(std::max(0.0, tally.error_squares / tally.errors - mean * mean)));
  }
  return score;
}

}  // namespace tactus::judging
