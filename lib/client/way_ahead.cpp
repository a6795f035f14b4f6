#include "lib/client/way_ahead.hpp"

namespace tactus {
namespace {

/// Adds what an epoch plays between two runs. False if the way cannot be followed past that.
bool add_runs(Way& way, const Timeline& timeline, Duration run, Duration until, const DaemonLine& clock) {
  while (run < until) {
    const LoopPlace place = timeline.place_after(run);
    Way::Stretch stretch{.from = place.position,
                         .to = place.position + (until - run),
                         .counts_in = timeline.counts_in(place),
                         .rate = timeline.rate * (1 + clock.drift)};
    if (timeline.loop) stretch.to = std::min(stretch.to, timeline.loop->end);
    if (stretch.counts_in) stretch.to = std::min(stretch.to, *timeline.entry);
    if (timeline.rate > 0) stretch.due = clock.backward(timeline.time_after(run));
    const Duration length = stretch.to - stretch.from;
    if (!stretch.counts_in && timeline.loop == Loop{stretch.from, stretch.to})
      stretch.passes = std::min((until - run) / length, Way::max_passes);
    if (!way.add(stretch) || stretch.passes == Way::max_passes) return false;
    run += length * stretch.passes;
  }
  return true;
}

bool leaves_song(const Timeline& timeline, const Timeline& after) {
  return after.leg != timeline.leg && (after.chart != timeline.chart || after.state == State::stopped);
}

Timeline timeline_of(const Turn& turn, const Timeline& before) {
  return {.state = turn.state,
          .since = before.time_after(turn.previous_run),
          .start = turn.start,
          .rate = is_ticking(turn.state) ? before.rate / before.speed * turn.speed : 0,
          .speed = turn.speed,
          .loop = turn.loop};
}

}  // namespace

void find_way(Way& way, History history, const Timeline& current, LoopPlace place, const DaemonLine& clock) {
  way.clear(place.pass > 0 ? current.loop : std::nullopt);
  const Timeline* timeline = &current;
  Duration run = current.run_to(place);
  for (; timeline != &history.back(); ++timeline) {
    const Timeline& after = timeline[1];
    const Duration until =
        after.epoch == timeline->epoch + 1 ? after.previous_run : timeline->run_at(after.since);
    if (!add_runs(way, *timeline, run, until, clock) || leaves_song(*timeline, after)) return;
    // Drawing can be a little past the start of an epoch that was learnt late.
    run = after.jump ? Duration{} : std::max(run - until, Duration{});
  }
  Timeline foreseen;
  if (const auto& turns = history.back().turns) {
    for (const Turn& turn : *turns) {
      if (!add_runs(way, *timeline, run, turn.previous_run, clock) || turn.state == State::stopped) return;
      foreseen = timeline_of(turn, *timeline);
      timeline = &foreseen;
      run = {};
    }
  }
  add_runs(way, *timeline, run, longest_duration, clock);
}

}  // namespace tactus
