#include "daemon/analysis/notes/hands.hpp"

#include <algorithm>

namespace tactus::charting {

bool Hands::clash(const Note& earlier, const Note& later) const {
  const Duration rest = later.time - earlier.end.value_or(earlier.time);
  if (earlier.lane == later.lane) return rest < level_.lane_gap;
  if (is_left(earlier.lane) == is_left(later.lane)) return rest < level_.hand_gap;
  if (earlier.time == later.time) return level_.chords_a_bar == 0;
  if (!level_.plays_during_holds) return rest < level_.gap;
  // With both hands held down, nothing else could be played.
  return later.time - earlier.time < level_.gap || (later.end && rest < Duration{});
}

bool Hands::fits(const Note& note) const {
  const auto first = notes_.lower_bound({note.time - longest_hold_ - level_.lane_gap, 0});
  const auto end = notes_.upper_bound({note.end.value_or(note.time) + level_.lane_gap, lanes_});
  return std::none_of(first, end, [&](const auto& entry) {
    const Note& other = entry.second;
    return other.time <= note.time ? clash(other, note) : clash(note, other);
  });
}

bool Hands::try_add(std::span<const Note> notes) {
  for (std::size_t i = 0; i < notes.size(); ++i) {
    const Note& note = notes[i];
    if (!fits(note)) {
      for (const Note& added : notes.first(i)) notes_.erase({added.time, added.lane});
      return false;
    }
    notes_[{note.time, note.lane}] = note;
    longest_hold_ = std::max(longest_hold_, note.end.value_or(note.time) - note.time);
  }
  return true;
}

std::vector<Note> Hands::notes() const {
  std::vector<Note> all;
  all.reserve(notes_.size());
  for (const auto& [place, note] : notes_) all.push_back(note);
  return all;
}

}  // namespace tactus::charting
