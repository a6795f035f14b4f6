#include "lib/timeline/cue_cursor.hpp"

#include <algorithm>
#include <utility>

namespace tactus {
namespace {

/// After any count-in.
Position music_start(const Timeline& timeline) {
  return std::max(timeline.start, timeline.entry.value_or(timeline.start));
}

}  // namespace

void CueCursor::start(DaemonTime time) {
  drained_ = time;
  epoch_.reset();
  leg_.reset();
}

std::optional<CueCursor::Step> CueCursor::peek(History history, DaemonTime now) {
  if (!epoch_) {
    const Timeline& first = timeline_at(history, drained_);
    if (first.since > drained_ && first.awaits_earlier) return std::nullopt;
    enter(first, drained_);
  }
  for (;;) {
    const Timeline* timeline = find_epoch(history, *epoch_);
    const Timeline* after = find_after(history, *epoch_);
    const bool consecutive = after && after->epoch == *epoch_ + 1;
    // The epoch was brought forward after the cursor had come into it.
    if (timeline && timeline->start != epoch_start_) enter(*timeline, timeline->since);

    std::optional<Step> step;
    const bool empty =
        consecutive && timeline && after->previous_run == Duration{} && timeline->start != timeline->end;
    if (timeline && is_ticking(timeline->state) && timeline->rate > 0 && !empty) {
      if (timeline->awaits_chart) return std::nullopt;
      adopt(*timeline);
      step = next_in_song(*timeline);
    }
    if (step && consecutive) {
      // A cue on the song's very end comes before the handover.
      const Duration run = timeline->run_to(step->place);
      const bool closing = !timeline->loop && step->place.position == timeline->end;
      if (run > after->previous_run || (run == after->previous_run && !closing)) step.reset();
    } else if (step && after && step->time >= after->since) {
      step.reset();
    }
    if (!step && after) {
      if (after->awaits_earlier) return std::nullopt;
      step = Step{Kind::handover, after->since, after->epoch};
    }

    if (!step || step->time > now) {
      drained_ = std::max(drained_, now);
      return step;
    }
    if (step->kind == Kind::cue) return step;
    if (timeline && step->kind == Kind::wrap) {
      wrap(*timeline, now);
    } else if (after) {
      if (!timeline || !consecutive) ++gaps_;
      enter(*after, drained_ - longest_catch_up);
    }
  }
}

std::optional<CueCursor::Step> CueCursor::next_in_song(const Timeline& timeline) const {
  std::optional<Step> step;
  if (timeline.chart && next_ < chart_->cues.size()) {
    const Position time = chart_->cues[next_].time;
    // A cue that was moved behind the music comes as soon as that goes on.
    const Position position = epoch_pass_ == 0 ? std::max(time, music_start(timeline)) : time;
    if (timeline.loop ? time < timeline.loop->end : time <= timeline.end.value_or(time))
      step = Step{Kind::cue, {}, timeline.epoch, {epoch_pass_, position}};
  }
  if (!step && timeline.loop) step = Step{Kind::wrap, {}, timeline.epoch, {epoch_pass_, timeline.loop->end}};
  if (step) step->time = timeline.time_after(timeline.run_to(step->place));
  return step;
}

Event CueCursor::take(const Step& step, History history) {
  const Timeline& timeline = *find_epoch(history, step.epoch);
  const Cue& cue = timeline.chart->cues[next_];
  mark_of(next_).give(static_cast<std::uint32_t>(pass_));
  return {.type = EventType::cue,
          .position = step.place.position,
          .epoch = step.epoch,
          .pass = step.place.pass,
          .state = timeline.state,
          .bpm = timeline.bpm_at(step.place.position),
          .index = static_cast<std::int64_t>(next_++),
          .name = cue.id,
          .arguments = cue.arguments,
          .end = cue.end};
}

void CueCursor::enter(const Timeline& timeline, DaemonTime earliest) {
  const bool joins = timeline.since < earliest && timeline.rate > 0;
  const LoopPlace entry{0, timeline.entry.value_or(timeline.start)};
  const LoopPlace place = joins ? std::max(timeline.place_after(timeline.run_at(earliest)), entry) : entry;
  const bool new_leg = leg_ != timeline.leg;
  if (new_leg) {
    leg_ = timeline.leg;
    leg_first_ = highest_pass_ + 1;
    leg_offset_ = leg_first_ - timeline.first_pass;
  }
  const std::int64_t pass = std::max(leg_offset_ + timeline.first_pass + place.pass, leg_first_);
  // It can go back to a pass that it has run ahead of, and take that up where the music is.
  const bool remembered = pass == pass_ || (pass < pass_ && highest_pass_ - pass < remembered_passes);
  const bool been_there = !new_leg && !joins && remembered;
  if (been_there && std::exchange(pass_, pass) != pass && chart_) {
    located_ = true;
    behind_ = 0;
    next_ = first_from(place.position);
  }
  if (!been_there || place.position < from()) begin_pass(pass, place.position);
  if (located_) {
    behind_ = std::min(behind_, first_from(place.position));
    next_ = std::min(next_, first_from(place.position));
  }
  epoch_ = timeline.epoch;
  epoch_start_ = timeline.start;
  epoch_pass_ = place.pass;
}

void CueCursor::wrap(const Timeline& timeline, DaemonTime now) {
  // However many passes have gone by with no cue in them, they take one step.
  const bool has_cues = timeline.chart && first_from(timeline.loop->begin) < first_from(timeline.loop->end);
  const std::int64_t passes =
      has_cues ? 1 : std::max<std::int64_t>(timeline.place_at(now).pass - epoch_pass_, 1);
  epoch_pass_ += passes;
  // The passes that are stepped over can be gone back to.
  for (std::int64_t pass = 1; pass < std::min<std::int64_t>(passes, remembered_passes); ++pass)
    froms_[static_cast<std::size_t>(pass_ + pass) % remembered_passes] = timeline.loop->begin;
  begin_pass(pass_ + passes, timeline.loop->begin);
}

void CueCursor::begin_pass(std::int64_t pass, Position position) {
  pass_ = pass;
  highest_pass_ = std::max(highest_pass_, pass);
  from() = position;
  located_ = false;
}

void CueCursor::adopt(const Timeline& timeline) {
  if (!timeline.chart) return;
  const bool edited = located_ && timeline.chart != chart_;
  if (edited) {
    const std::size_t end = timeline.loop ? first_from(timeline.loop->end) : chart_->cues.size();
    for (std::size_t cue = next_; cue < end; ++cue) {
      if (is_owed(cue)) mark_of(cue).owed_in = static_cast<std::uint32_t>(pass_);
    }
  }
  if (timeline.chart != chart_) {
    chart_ = timeline.chart;
    const std::size_t keys =
        chart_->cue_keys.empty() ? chart_->cues.size() : std::ranges::max(chart_->cue_keys) + 1;
    if (keys > marks_.size()) marks_.resize(keys);
  }
  if (edited || !located_) {
    next_ = first_from(from());
    behind_ = edited && epoch_pass_ == 0 ? first_from(music_start(timeline)) : 0;
    located_ = true;
  }
  while (next_ < chart_->cues.size() && !is_owed(next_)) ++next_;
}

std::size_t CueCursor::first_from(Position position) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(chart_->cues, position, {}, &Cue::time) -
                                  chart_->cues.begin());
}

bool CueCursor::is_owed(std::size_t cue) {
  const auto pass = static_cast<std::uint32_t>(pass_);
  return !mark_of(cue).was_given(pass) && (cue >= behind_ || mark_of(cue).owed_in == pass);
}

bool CueCursor::Mark::was_given(std::uint32_t pass) const {
  return pass <= latest && (latest - pass >= remembered_passes || (given >> (latest - pass) & 1) != 0);
}

void CueCursor::Mark::give(std::uint32_t pass) {
  if (pass > latest) {
    given = pass - latest < remembered_passes ? given << (pass - latest) : 0;
    latest = pass;
  }
  given |= 1U << (latest - pass);
}

}  // namespace tactus
