#include "daemon/analysis/notes/notes.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include "daemon/analysis/notes/hands.hpp"
#include "daemon/analysis/notes/lanes.hpp"

namespace tactus::charting {
namespace {

/// Turns picks into notes. A pick goes into all repeats of its bar in one lane, or into none, so that what
/// comes before or after one of them cannot make it differ.
class Placer {
 public:
  Placer(const TempoMap& tempo, Duration length, const Level& level, int lanes)
      : tempo_(tempo), end_(length), lanes_(lanes), hands_(level, lanes) {}

  /// In the nearest lane that can be played. A hold that has no room becomes a tap.
  void place(Pick& pick, const Repeats& repeats) {
    if (place_near(pick, repeats)) return;
    if (std::exchange(pick.held_steps, 0) > 0 && place_near(pick, repeats)) return;
    pick.is_chord = false;
  }

  /// The other hand mirrors the first.
  void complete_chord(const Pick& pick, const Repeats& repeats) {
    Pick second{.step = pick.step, .lane = lanes_ - 1 - pick.lane};
    place_near(second, repeats);
  }

  std::vector<Note> notes() const { return hands_.notes(); }

 private:
  bool place_near(Pick& pick, const Repeats& repeats) {
    std::vector<Note> notes;
    for (const HeardBar* bar : repeats) {
      if (bar->at(pick.step) == nullptr) continue;
      Note& note = notes.emplace_back(Note{.time = std::max(bar->time_of(pick.step, tempo_), Position{})});
      if (pick.held_steps == 0) continue;
      note.kind = NoteKind::hold;
      note.end = std::min(bar->time_of(pick.step + pick.held_steps, tempo_), end_);
    }
    std::vector<int> lanes(lanes_);
    std::iota(lanes.begin(), lanes.end(), 0);
    std::ranges::stable_sort(lanes, {}, [&](int lane) { return std::abs(lane - pick.lane); });
    for (const int lane : lanes) {
      for (Note& note : notes) note.lane = lane;
      if (!hands_.try_add(notes)) continue;
      pick.lane = lane;
      return true;
    }
    return false;
  }

  const TempoMap& tempo_;
  Position end_;
  int lanes_;
  Hands hands_;
};

}  // namespace

std::vector<Note> make_notes(const Hearing& hearing, const TempoMap& tempo, const Level& level, int lanes) {
  if (lanes < 1 || lanes > most_lanes)
    throw Error("notes are made for 1 to " + std::to_string(most_lanes) + " lanes, not " +
                std::to_string(lanes));
  const std::vector<HeardBar> bars = bars_of(hearing, tempo);
  const std::vector<Repeats> repeats = find_repeats(bars);
  std::vector<Pattern> patterns;
  patterns.reserve(repeats.size());
  for (const Repeats& same : repeats) patterns.push_back(choose_rhythm(same, level));
  choose_lanes(patterns, lanes);

  // Holds come first, as they need the most room, and then each bar's picks by their importance.
  struct Turn {
    std::size_t rank;
    Pick* pick;
    const Repeats* repeats;
  };
  std::vector<Turn> turns;
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    std::size_t rank = 0;
    for (Pick& pick : patterns[i]) turns.push_back({pick.held_steps > 0 ? 0 : ++rank, &pick, &repeats[i]});
  }
  std::ranges::stable_sort(turns, {}, &Turn::rank);

  Placer placer(tempo, hearing.length, level, lanes);
  for (const Turn& turn : turns) placer.place(*turn.pick, *turn.repeats);
  for (const Turn& turn : turns) {
    if (turn.pick->is_chord) placer.complete_chord(*turn.pick, *turn.repeats);
  }
  return placer.notes();
}

void fill_chart(Chart& chart, const Hearing& hearing, const Level& level, int lanes) {
  chart.notes = make_notes(hearing, chart.tempo, level, lanes);
  chart.lanes = lanes;
  chart.difficulty = level.name;
}

}  // namespace tactus::charting
