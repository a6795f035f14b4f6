#include "lib/timeline/event_cursor.hpp"

#include <tuple>

namespace tactus {
namespace {

bool is_due(const std::optional<CueCursor::Step>& step, DaemonTime now) {
  return step && step->kind == CueCursor::Kind::cue && step->time <= now;
}

bool comes_before(const CueCursor::Step& cue, const TickCursor::Step& tick) {
  using Kind = TickCursor::Kind;
  // What announces an epoch or a pass comes before all of its cues.
  const bool announces = tick.kind == Kind::handover || tick.kind == Kind::jump || tick.kind == Kind::state;
  const LoopPlace place{tick.place.pass, announces ? Position::min() : tick.place.position};
  return std::tuple{cue.epoch, cue.place, false} < std::tuple{tick.epoch, place, tick.kind == Kind::end};
}

}  // namespace

void EventCursor::start(History history, DaemonTime time) {
  ticks_.start(history, time);
  cues_.start(time);
}

std::optional<DueEvent> EventCursor::next(History history, DaemonTime now, bool cues) {
  if (history.empty()) return std::nullopt;
  if (!ticks_.started()) start(history, now);
  const auto cue = cues ? cues_.peek(history, now) : std::nullopt;
  for (;;) {
    const auto tick = ticks_.peek(history);
    if (is_due(cue, now) && (!tick || comes_before(*cue, *tick))) return take_cue(*cue, history);
    if (!tick || tick->time > now) break;
    if (auto event = ticks_.take(*tick, history)) return DueEvent{tick->time, *event};
  }
  ticks_.drain(now);
  // Two revisions of the clock can put a cue a hair before a step that the music has before it.
  return is_due(cue, now - std::chrono::microseconds{100}) ? std::optional{take_cue(*cue, history)}
                                                           : std::nullopt;
}

std::optional<DueEvent> EventCursor::next_cue(History history, DaemonTime now) {
  const auto cue = cues_.peek(history, now);
  return is_due(cue, now) ? std::optional{take_cue(*cue, history)} : std::nullopt;
}

DueEvent EventCursor::take_cue(const CueCursor::Step& step, History history) {
  ticks_.pass_by(step.epoch, step.place);
  return {step.time, cues_.take(step, history)};
}

DaemonTime EventCursor::next_tick_time(History history) {
  const auto step = ticks_.peek(history);
  return step ? step->time : DaemonTime::max();
}

DaemonTime EventCursor::next_cue_time(History history) {
  const auto step = cues_.peek(history, DaemonTime::min());
  return step ? step->time : DaemonTime::max();
}

}  // namespace tactus
