// Short ways to write a chart and a play of it. Times are in milliseconds.
#pragma once

#include <tactus/judge.hpp>

#include "tests/support/catch.hpp"

namespace tactus {

inline Duration ms(double milliseconds) { return from_milliseconds(milliseconds); }
inline Position at(double milliseconds) { return Position{ms(milliseconds)}; }

inline Note tap(double time, int lane = 0) { return {at(time), {}, lane}; }
inline Note hold(double time, double end, int lane = 0) { return {at(time), at(end), lane, NoteKind::hold}; }
inline Note roll(double time, double end) { return {at(time), at(end), 0, NoteKind::roll}; }
inline Note mine(double time) { return {at(time), {}, 0, NoteKind::mine}; }

inline std::shared_ptr<const Chart> shared(Chart chart) {
  normalize(chart);
  return std::make_shared<const Chart>(std::move(chart));
}
inline std::shared_ptr<const Chart> chart_of(std::vector<Note> notes) {
  return shared({.notes = std::move(notes)});
}

/// The grades that are decided, or what became of a mine.
inline std::string grades_of(std::span<const Judgement> judgements) {
  std::string text;
  for (const Judgement& judgement : judgements) {
    if (judgement.outcome == Outcome::pending) continue;
    text.append(text.empty() ? "" : " ").append(judgement.grade);
    if (judgement.outcome == Outcome::exploded) text += "boom";
    if (judgement.outcome == Outcome::avoided) text += "safe";
    if (judgement.outcome == Outcome::dropped) text += "-dropped";
  }
  return text;
}
inline std::string grades_of(const Judge& judge) { return grades_of(judge.judgements()); }

}  // namespace tactus
