#include "lib/timeline/tick_cursor.hpp"

#include <algorithm>
#include <utility>

#include "lib/time/grid.hpp"

namespace tactus {
namespace {

constexpr Fraction one_beat{1, 1};

std::int64_t count_at(const Timeline& timeline, Fraction beats, Position position) {
  // No map reaches the largest count, so there are no more ticks.
  return first_tick_from(*timeline.tempo, beats, position)
      .value_or(static_cast<std::int64_t>(grid::largest_count));
}

}  // namespace

void TickCursor::start(History history, DaemonTime time) {
  if (epoch_) jumped_from_ = reached_;
  epoch_.reset();
  drained_ = time;
  enter(timeline_at(history, time), nullptr, nullptr);
}

std::optional<TickCursor::Step> TickCursor::peek(History history) {
  const Timeline* timeline = find_epoch(history, *epoch_);
  const Timeline* after = find_after(history, *epoch_);
  std::optional<Step> step;
  if (timeline) {
    adopt(*timeline);
    const DaemonTime entry = timeline->time_after(timeline->run_to(entered_));
    if (jumped_from_) return Step{Kind::jump, entry, *epoch_, entered_};
    if (owes_state_) return Step{Kind::state, entry, *epoch_, entered_};
    step = next_in_song(*timeline);
  }
  if (!after) return step;
  if (step && after->epoch != *epoch_ + 1) {
    if (step->time < after->since) return step;
  } else if (step) {
    // The bar of a beat that was given comes before the handover. So does the end, unless the music goes on.
    const Duration run = timeline->run_to(step->place);
    const bool closing = step->kind == Kind::bar || (step->kind == Kind::end && !is_ticking(after->state));
    if (run < after->previous_run || (closing && run == after->previous_run)) return step;
  }
  return Step{Kind::handover, after->since, after->epoch, {0, after->start}};
}

std::optional<TickCursor::Step> TickCursor::next_in_song(const Timeline& timeline) const {
  if (!is_ticking(timeline.state) || timeline.rate <= 0 || ended_) return std::nullopt;
  std::optional<Step> first;
  const auto offer = [&](Kind kind, Position position, std::int64_t index = 0, std::size_t division = 0) {
    // The song's end belongs to no beat.
    if (timeline.end && !timeline.loop && position >= *timeline.end && kind != Kind::end) return;
    if (!first || std::pair{position, kind} < std::pair{first->place.position, first->kind})
      first = Step{kind, {}, timeline.epoch, {entered_.pass, position}, index, division};
  };

  if (owes_bar_) {
    first = Step{Kind::bar, {}, timeline.epoch, {entered_.pass, reached_}, beat_.from - 1};
  } else {
    if (timeline.loop) {
      offer(Kind::wrap, timeline.loop->end);
    } else if (timeline.end) {
      offer(Kind::end, std::max(*timeline.end, timeline.start));
    }
    if (beat_.next) offer(Kind::beat, beat_.next->position, beat_.next->count);
    for (std::size_t i = 0; i < division_count(); ++i) {
      if (const auto& tick = counters_[i].next) offer(Kind::division, tick->position, tick->count, i);
    }
    if (timeline.chart && medium_ < timeline.chart->media.size()) offer(Kind::media, Position{});
  }
  if (first) first->time = timeline.time_after(timeline.run_to(first->place));
  return first;
}

std::optional<Event> TickCursor::take(const Step& step, History history) {
  const Timeline* timeline = find_epoch(history, *epoch_);
  if (step.kind == Kind::handover) {
    enter(*find_epoch(history, step.epoch), timeline, find_after(history, step.epoch));
    return std::nullopt;
  }
  const Position position = step.place.position;
  if (step.kind == Kind::wrap) {
    jumped_from_ = position;
    seek(*timeline, {entered_.pass + 1, timeline->loop->begin});
    return std::nullopt;
  }

  Event event{.position = position,
              .epoch = timeline->epoch,
              .pass = entered_.pass,
              .state = timeline->state,
              .bpm = timeline->bpm_at(position),
              .index = step.index};
  if ((step.kind == Kind::jump || step.kind == Kind::state) && timeline->counts_in(step.place))
    event.end = timeline->entry;
  reached_ = position;
  switch (step.kind) {
    case Kind::jump:
      event.type = EventType::jump;
      event.from = *std::exchange(jumped_from_, std::nullopt);
      break;
    case Kind::state:
      event.type = EventType::state;
      owes_state_ = false;
      break;
    case Kind::media:
      event.type = EventType::media;
      event.index = static_cast<std::int64_t>(medium_);
      event.name = timeline->chart->media[medium_++];
      break;
    case Kind::beat: {
      const BeatPlace place = timeline->tempo->place_of(step.index);
      event.bar = place.bar;
      event.beat_in_bar = place.beat_in_bar;
      beat_ = {step.index + 1, next_tick(*timeline, one_beat, step.index + 1)};
      owes_bar_ = place.beat_in_bar == 0;
      break;
    }
    case Kind::bar:
      event.type = EventType::bar;
      event.index = event.bar = timeline->tempo->place_of(step.index).bar;
      owes_bar_ = false;
      break;
    case Kind::division:
      event.type = EventType::division;
      event.name = (*timeline->divisions)[step.division].name;
      count_from(*timeline, step.division, step.index + 1);
      break;
    default: event.type = EventType::end; ended_ = true;
  }
  return event;
}

void TickCursor::pass_by(std::uint32_t epoch, LoopPlace place) {
  if (epoch == epoch_ && place.pass == entered_.pass) reached_ = std::max(reached_, place.position);
}

std::int64_t TickCursor::skip_divisions(History history, DaemonTime time) {
  const Timeline* timeline = epoch_ ? find_epoch(history, *epoch_) : nullptr;
  if (!timeline || !is_ticking(timeline->state)) return 0;
  adopt(*timeline);
  Duration run = timeline->run_at(time);
  if (const Timeline* after = find_after(history, *epoch_)) run = std::min(run, after->previous_run);
  const LoopPlace place = timeline->place_after(run);
  const Position position = place.pass > entered_.pass ? timeline->loop->end : place.position;
  std::int64_t skipped = 0;
  for (std::size_t i = 0; i < division_count() && place.pass >= entered_.pass; ++i) {
    const std::int64_t count = count_at(*timeline, (*divisions_)[i].beats, position);
    if (!counters_[i].next || count <= counters_[i].next->count) continue;
    skipped += count - counters_[i].next->count;
    count_from(*timeline, i, count);
  }
  return skipped;
}

void TickCursor::enter(const Timeline& timeline, const Timeline* before, const Timeline* after) {
  const bool first = !epoch_;
  const bool consecutive = before && timeline.epoch == before->epoch + 1;
  LoopPlace left = consecutive ? before->place_after(timeline.previous_run) : LoopPlace{};
  // A handover on the end of a loop comes before the wrap, so the song leaves from that end.
  const bool unwrapped = consecutive && left.pass > entered_.pass;
  if (unwrapped) left = {entered_.pass, before->loop->end};
  // Ticks that were given past the handover stand, and are not given again when the song goes on from there.
  const bool overran = consecutive && left < LoopPlace{entered_.pass, reached_};
  const bool missed = timeline.since < drained_ - (first ? Duration{} : catch_up);
  const LoopPlace place = missed ? timeline.place_at(after ? std::min(drained_, after->since) : drained_)
                                 : LoopPlace{0, timeline.start};
  const bool left_behind =
      missed && (place.pass > 0 || count_at(timeline, one_beat, place.position) > beat_.from);
  const bool continues = consecutive && !timeline.jump && !left_behind && left.pass == entered_.pass &&
                         (!unwrapped || timeline.start == left.position);

  if (!first && (!continues || (overran && reached_ > entered_.position)))
    jumped_from_ = consecutive && !overran ? left.position : reached_;
  if (continues && (is_ticking(before->state) || before->rate == 0)) {
    entered_ = {0, timeline.start};
    reached_ = timeline.start;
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

void TickCursor::seek(const Timeline& timeline, LoopPlace place) {
  entered_ = place;
  reached_ = place.position;
  owes_bar_ = false;
  beat_.from = count_at(timeline, one_beat, place.position);
  medium_ = place.position <= Position{} && !timeline.counts_in({place.pass, Position{}}) ? 0 : SIZE_MAX;
  divisions_.reset();
  tempo_.reset();
  adopt(timeline);
}

void TickCursor::adopt(const Timeline& timeline) {
  const std::vector<Division>* wanted = wants_divisions_ ? timeline.divisions.get() : nullptr;
  if (wanted == divisions_.get() && timeline.tempo == tempo_ && timeline.loop == loop_) return;
  const std::size_t known_count = division_count();
  const auto known = std::exchange(divisions_, wanted ? timeline.divisions : nullptr);
  tempo_ = timeline.tempo;
  loop_ = timeline.loop;
  beat_.next = next_tick(timeline, one_beat, beat_.from);
  if (!wanted) return;
  const auto counters = counters_;
  for (std::size_t i = 0; i < division_count(); ++i) {
    const Division& division = (*divisions_)[i];
    std::size_t was = known == divisions_ ? i : 0;
    while (was < known_count && (*known)[was] != division) ++was;
    // Ticks that fell due while a division was on its way are too old to be of use.
    count_from(timeline, i,
               was < known_count ? counters[was].from : count_at(timeline, division.beats, reached_));
  }
}

void TickCursor::count_from(const Timeline& timeline, std::size_t division, std::int64_t count) {
  counters_[division] = {count, next_tick(timeline, (*divisions_)[division].beats, count)};
}

}  // namespace tactus
