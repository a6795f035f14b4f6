#include "lib/timeline/event_cursor.hpp"

#include <algorithm>
#include <utility>

#include "lib/time/grid.hpp"

namespace tactus {
namespace {

constexpr Fraction one_beat{1, 1};
/// A count that no map reaches: the division has no more ticks.
constexpr auto never = static_cast<std::int64_t>(grid::largest_count);

Quarters quarters_of(const TempoMap& map, Fraction beats, std::int64_t count) {
  return map.quarters_at(Beats{static_cast<double>(count) * static_cast<double>(beats.numerator) /
                               static_cast<double>(beats.denominator)});
}

double count_at(const TempoMap& map, Fraction beats, Quarters quarters) {
  return map.beats_at(quarters).value * static_cast<double>(beats.denominator) /
         static_cast<double>(beats.numerator);
}

/// `count`, or the first tick after it that the map does not leave out.
std::optional<std::int64_t> ticking_from(const TempoMap& map, Fraction beats, std::int64_t count) {
  // Each round passes at least one stretch with no ticks.
  for (std::size_t round = 0; round <= tempo_segments(map).size() && count < never; ++round) {
    const Quarters quarters = quarters_of(map, beats, count);
    const auto ticking = next_ticking(map, quarters);
    if (!ticking) break;
    if (*ticking == quarters) return count;
    count = std::max(count + 1, -grid::floor_count(1e-6 - count_at(map, beats, *ticking)));
  }
  return std::nullopt;
}

/// A loop that is cut to whole samples can end a hair after a tick, which is then the one at its beginning.
bool doubles_first_tick(const Timeline& timeline, Fraction beats, Position tick) {
  constexpr Duration hair = std::chrono::milliseconds{1};
  if (!timeline.loop || tick >= timeline.loop->end || tick < timeline.loop->end - hair) return false;
  const TempoMap& map = *timeline.tempo;
  const auto first = first_tick_from(map, beats, timeline.loop->begin);
  return first &&
         map.position_at(quarters_of(map, beats, *first)) < std::min(timeline.loop->begin + hair, tick);
}

const Timeline* find_epoch(History history, std::uint32_t epoch) {
  const auto found = std::ranges::lower_bound(history, epoch, {}, &Timeline::epoch);
  return found != history.end() && found->epoch == epoch ? &*found : nullptr;
}

const Timeline* find_after(History history, std::uint32_t epoch) {
  const auto found = std::ranges::upper_bound(history, epoch, {}, &Timeline::epoch);
  return found != history.end() ? &*found : nullptr;
}

}  // namespace

std::optional<std::int64_t> first_tick_from(const TempoMap& map, Fraction beats, Position position) {
  // Start from just before: a warp at `position` has ticks on both of its sides.
  std::int64_t count = grid::floor_count(count_at(map, beats, map.quarters_at(position - Duration{2})));
  constexpr int most_ticks_in_two_nanoseconds = 8;
  for (int tried = 0; tried < most_ticks_in_two_nanoseconds; ++tried, ++count) {
    const auto ticking = ticking_from(map, beats, count);
    if (!ticking || map.position_at(quarters_of(map, beats, *ticking)) >= position) return ticking;
    count = *ticking;
  }
  return count;
}

void EventCursor::start(History history, DaemonTime time) {
  if (epoch_) jumped_from_ = reached_;
  epoch_.reset();
  drained_ = time;
  enter(timeline_at(history, time), nullptr);
}

std::optional<DueEvent> EventCursor::next(History history, DaemonTime now) {
  if (history.empty()) return std::nullopt;
  if (!epoch_) start(history, now);
  for (;;) {
    if (const Timeline* timeline = find_epoch(history, *epoch_)) adopt_documents(*timeline);
    const auto step = next_step(history);
    if (!step || step->time > now) break;
    if (auto event = take(*step, history)) return DueEvent{step->time, *event};
  }
  drained_ = std::max(drained_, now);
  return std::nullopt;
}

std::optional<DaemonTime> EventCursor::next_time(History history) const {
  if (history.empty()) return std::nullopt;
  if (!epoch_) return DaemonTime{};
  const auto step = next_step(history);
  return step ? std::optional{step->time} : std::nullopt;
}

std::optional<EventCursor::Step> EventCursor::next_step(History history) const {
  const Timeline* timeline = find_epoch(history, *epoch_);
  const Timeline* after = find_after(history, *epoch_);
  std::optional<Step> step;
  if (timeline) {
    const DaemonTime entry = timeline->time_after(timeline->run_to(entered_));
    if (jumped_from_) return Step{Action::jump, entry, entered_.position};
    if (owes_state_) return Step{Action::state, entry, entered_.position};
    step = next_in_song(*timeline);
  }
  if (!after) return step;
  if (step) {
    // What belongs to the song's very end, or to a beat already given, comes before the handover.
    const Duration run = timeline->run_to({entered_.pass, step->position});
    const bool closing = step->action == Action::bar || step->action == Action::end ||
                         (!timeline->loop && step->position == timeline->end);
    const bool consecutive = after->epoch == *epoch_ + 1;
    if (consecutive ? run < after->previous_run || (closing && run == after->previous_run)
                    : step->time < after->since) {
      return step;
    }
  }
  return Step{Action::handover, after->since, after->start};
}

std::optional<EventCursor::Step> EventCursor::next_in_song(const Timeline& timeline) const {
  if (!is_ticking(timeline.state) || timeline.rate <= 0 || ended_) return std::nullopt;
  const TempoMap& map = *timeline.tempo;
  std::optional<Step> first;
  const auto offer = [&](Action action, Position position, std::int64_t index = 0, std::size_t division = 0) {
    // The song's end belongs to no beat, but a cue may stand there.
    if (timeline.end && !timeline.loop && position >= *timeline.end && action < Action::cue) return;
    if (!first || std::pair{position, action} < std::pair{first->position, first->action}) {
      first = Step{action, {}, position, index, division};
    }
  };
  const auto offer_tick = [&](Action action, Fraction beats, std::int64_t from, std::size_t division) {
    const auto count = ticking_from(map, beats, from);
    if (!count) return;
    const Position position = map.position_at(quarters_of(map, beats, *count));
    if (!doubles_first_tick(timeline, beats, position)) offer(action, position, *count, division);
  };

  if (owes_bar_) {
    first = Step{Action::bar, {}, reached_, beat_ - 1};
  } else {
    if (timeline.loop) {
      offer(Action::wrap, timeline.loop->end);
    } else if (timeline.end) {
      offer(Action::end, std::max(*timeline.end, timeline.start));
    }
    offer_tick(Action::beat, one_beat, beat_, 0);
    if (divisions_) {
      for (std::size_t i = 0; i < std::min(divisions_->size(), max_divisions); ++i) {
        offer_tick(Action::division, (*divisions_)[i].beats, counts_[i], i);
      }
    }
    if (chart_ && medium_ < chart_->media.size()) offer(Action::media, Position{});
    if (chart_ && cue_ < chart_->cues.size()) offer(Action::cue, chart_->cues[cue_].time);
  }
  if (first) first->time = timeline.time_after(timeline.run_to({entered_.pass, first->position}));
  return first;
}

std::optional<Event> EventCursor::take(const Step& step, History history) {
  const Timeline* timeline = find_epoch(history, *epoch_);
  if (step.action == Action::handover) {
    enter(*find_after(history, *epoch_), timeline);
    return std::nullopt;
  }
  if (step.action == Action::wrap) {
    jumped_from_ = step.position;
    seek(*timeline, {entered_.pass + 1, timeline->loop->begin});
    return std::nullopt;
  }

  Event event{.position = step.position,
              .epoch = timeline->epoch,
              .pass = entered_.pass,
              .state = timeline->state,
              .bpm = timeline->bpm_at(step.position),
              .index = step.index};
  reached_ = step.position;
  switch (step.action) {
    case Action::jump:
      event.type = EventType::jump;
      event.from = *std::exchange(jumped_from_, std::nullopt);
      break;
    case Action::state:
      event.type = EventType::state;
      owes_state_ = false;
      break;
    case Action::media:
      event.type = EventType::media;
      event.index = static_cast<std::int64_t>(medium_);
      event.name = timeline->chart->media[medium_++];
      break;
    case Action::beat: {
      const BeatPlace place = timeline->tempo->place_of(step.index);
      event.bar = place.bar;
      event.beat_in_bar = place.beat_in_bar;
      beat_ = step.index + 1;
      owes_bar_ = place.beat_in_bar == 0;
      break;
    }
    case Action::bar:
      event.type = EventType::bar;
      event.index = event.bar = timeline->tempo->place_of(step.index).bar;
      owes_bar_ = false;
      break;
    case Action::division:
      event.type = EventType::division;
      event.name = (*timeline->divisions)[step.division].name;
      counts_[step.division] = step.index + 1;
      break;
    case Action::cue:
      event.type = EventType::cue;
      event.index = static_cast<std::int64_t>(cue_);
      event.name = timeline->chart->cues[cue_].id;
      event.arguments = timeline->chart->cues[cue_++].arguments;
      break;
    default: event.type = EventType::end; ended_ = true;
  }
  return event;
}

void EventCursor::enter(const Timeline& timeline, const Timeline* before) {
  const bool first = !epoch_;
  const bool consecutive = before && timeline.epoch == before->epoch + 1;
  const bool missed = timeline.since < drained_ - (first ? Duration{} : catch_up);
  const LoopPlace place = missed ? timeline.place_at(drained_) : LoopPlace{0, timeline.start};
  // Ticks that were given past the handover stand, and are not given again when the song goes on from there.
  const LoopPlace left = consecutive ? before->place_after(timeline.previous_run) : LoopPlace{};
  const bool overran = consecutive && left < LoopPlace{entered_.pass, reached_};
  const bool continues = consecutive && !timeline.jump && !missed && left.pass == entered_.pass;

  if (!first && (!continues || (overran && reached_ > entered_.position))) {
    // A handover on the end of a loop comes before the wrap, so the song leaves from that end.
    const Position leaves = consecutive && left.pass > entered_.pass ? before->loop->end : left.position;
    jumped_from_ = consecutive && !overran ? leaves : reached_;
  }
  if (continues && (is_ticking(before->state) || before->rate == 0)) {
    entered_ = place;
    reached_ = place.position;
    ended_ = ended_ && !timeline.loop && timeline.end <= before->end;
  } else {
    seek(timeline, place);
    // A client that joins after the end has not seen the song end.
    ended_ = missed && timeline.end && !timeline.loop && place.position >= *timeline.end;
  }
  owes_state_ = owes_state_ || state_ != timeline.state;
  state_ = timeline.state;
  epoch_ = timeline.epoch;
}

void EventCursor::seek(const Timeline& timeline, LoopPlace place) {
  entered_ = place;
  reached_ = place.position;
  owes_bar_ = false;
  beat_ = first_tick_from(*timeline.tempo, one_beat, place.position).value_or(never);
  seek_chart(timeline);
  seek_divisions(timeline, place.position);
}

void EventCursor::seek_chart(const Timeline& timeline) {
  chart_ = timeline.chart;
  if (!chart_) return;
  cue_ = std::ranges::lower_bound(chart_->cues, entered_.position, {}, &Cue::time) - chart_->cues.begin();
  medium_ = entered_.position <= Position{} ? 0 : chart_->media.size();
}

void EventCursor::seek_divisions(const Timeline& timeline, Position position) {
  divisions_ = timeline.divisions;
  if (!divisions_) return;
  for (std::size_t i = 0; i < std::min(divisions_->size(), max_divisions); ++i) {
    counts_[i] = first_tick_from(*timeline.tempo, (*divisions_)[i].beats, position).value_or(never);
  }
}

void EventCursor::adopt_documents(const Timeline& timeline) {
  // Cues that fell due while the chart was on its way are still given; ticks that old are of no use.
  if (timeline.chart != chart_) seek_chart(timeline);
  if (timeline.divisions == divisions_) return;
  const auto known = divisions_;
  const auto counts = counts_;
  seek_divisions(timeline, reached_);
  if (!known || !divisions_) return;
  for (std::size_t i = 0; i < std::min(divisions_->size(), max_divisions); ++i) {
    const auto was = static_cast<std::size_t>(std::ranges::find(*known, (*divisions_)[i]) - known->begin());
    if (was < std::min(known->size(), max_divisions)) counts_[i] = counts[was];
  }
}

}  // namespace tactus
