#include "lib/timeline/timeline.hpp"

#include <algorithm>
#include <array>

namespace tactus {

LoopPlace Timeline::place_after(Duration run) const {
  const Position unrolled = start + run;
  if (!loop || unrolled < loop->end) return {0, unrolled};
  const Duration length = loop->end - loop->begin;
  return {1 + (unrolled - loop->end) / length, loop->begin + (unrolled - loop->end) % length};
}

Duration Timeline::run_to(LoopPlace place) const {
  if (!loop) return place.position - start;
  const Duration length = loop->end - loop->begin;
  // A pass may have been counted on a shorter loop, in an earlier revision from the wire.
  return place.position - start + length * std::min<std::int64_t>(place.pass, 2 * longest_duration / length);
}

LoopPlace Timeline::place_at(DaemonTime time) const {
  LoopPlace place = place_after(std::max(run_at(time), Duration{}));
  if (end && !loop) place.position = std::min(place.position, std::max(*end, start));
  return place;
}

void Timeline::go_on_from(const Timeline& before) {
  leg = before.leg;
  const LoopPlace left = before.place_after(previous_run);
  // An epoch can leave a loop from its very end, in place of going round.
  first_pass = before.first_pass + left.pass - (left.pass > 0 && start == before.loop->end ? 1 : 0);
  if (!entry && before.counts_in(left)) entry = before.entry;
}

const Timeline* find_epoch(History history, std::uint32_t epoch) {
  const auto found = std::ranges::lower_bound(history, epoch, {}, &Timeline::epoch);
  return found != history.end() && found->epoch == epoch ? &*found : nullptr;
}

const Timeline* find_after(History history, std::uint32_t epoch) {
  const auto found = std::ranges::upper_bound(history, epoch, {}, &Timeline::epoch);
  return found != history.end() ? &*found : nullptr;
}

const Timeline& timeline_at(History history, DaemonTime time) {
  for (std::size_t i = history.size() - 1; i > 0; --i) {
    if (history[i].since <= time) return history[i];
  }
  return history.front();
}

Event event_at(History history, DaemonTime time, EventType type) {
  const Timeline& timeline = timeline_at(history, time);
  const LoopPlace place = timeline.place_at(time);
  return {.type = type,
          .position = place.position,
          .epoch = timeline.epoch,
          .pass = place.pass,
          .state = timeline.state,
          .bpm = timeline.bpm_at(place.position)};
}

std::string_view to_string(State state) {
  constexpr std::array names{"stopped", "paused", "playing", "listening", "locked", "coasting", "silent"};
  return names.at(static_cast<std::size_t>(state));
}

std::string_view to_string(EventType type) {
  constexpr std::array names{"beat", "bar", "division", "cue", "state", "jump", "end", "media"};
  return names.at(static_cast<std::size_t>(type));
}

}  // namespace tactus
