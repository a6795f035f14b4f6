#include "daemon/outputs/held_cues.hpp"

#include <algorithm>
#include <utility>

namespace tactus {
namespace {

bool is_same(const Cue& a, const Cue& b) { return a.id == b.id && a.arguments == b.arguments; }

}  // namespace

void HeldCues::tell(const Held& held, bool down, Driver& driver, const Outlet& outlet) {
  DueEvent due = moment_of(outlet.history, outlet.time, EventType::cue);
  due.event.index = held.index;
  due.event.name = held.cue.id;
  due.event.arguments = held.cue.arguments;
  due.event.end = held.cue.end;
  down ? driver.hold(held.key, due, outlet) : driver.let_go(held.key, due, outlet);
}

void HeldCues::press(Held held, Driver& driver, const Outlet& outlet) {
  if (held_.size() == SectionIndex::Ranges::most) {
    outlet.warn("over 256 cues are held at once, so the oldest are let go");
    release(held_.begin(), driver, outlet);
  }
  held.key = ++last_key_;
  tell(held_.emplace_back(std::move(held)), true, driver, outlet);
}

void HeldCues::release(std::vector<Held>::iterator held, Driver& driver, const Outlet& outlet) {
  tell(*held, false, driver, outlet);
  held_.erase(held);
  settled_in_.reset();
}

void HeldCues::pass(const DueEvent& due, Driver& driver, const Outlet& outlet) {
  const Event& event = due.event;
  Cue cue{
      event.position, std::string(event.name), {event.arguments.begin(), event.arguments.end()}, event.end};
  settled_in_.reset();
  const auto same = std::ranges::find_if(held_, [&](const Held& held) { return is_same(held.cue, cue); });
  if (same != held_.end()) {
    if (std::exchange(same->ahead_of_event, std::nullopt) == Visit{event.epoch, event.pass} &&
        same->index == event.index)
      return;
    // Each pass has a press of its own.
    release(same, driver, outlet);
  }
  press({std::move(cue), event.index}, driver, outlet);
}

Position HeldCues::settle(const Timeline& timeline, LoopPlace place, bool presses, Driver& driver,
                          const Outlet& outlet) {
  const Visit visit{timeline.epoch, place.pass};
  if (settled_in_ == visit && place.position < settled_until_) return settled_until_;
  if (held_.empty() && !presses) return place.position;

  SectionIndex::Ranges ranges;
  // A recognised song holds its cues back with an entry past its end. What is held stays so within its range.
  const bool holds_back = timeline.end && timeline.entry > timeline.end;
  if (timeline.counts_in(place) && !holds_back) {
    ranges.until = *timeline.entry;
  } else if (is_ticking(timeline.state) && timeline.chart) {
    ranges = outlet.sections.ranges_at(timeline, place.position);
  }
  for (std::size_t i = held_.size(); i-- > 0;) {
    if (std::ranges::none_of(
            ranges.cues, [&](std::size_t cue) { return is_same(timeline.chart->cues[cue], held_[i].cue); }))
      release(held_.begin() + static_cast<std::ptrdiff_t>(i), driver, outlet);
  }
  // Music that is held up at a cue has not reached it.
  if (!presses || holds_back || timeline.rate == 0) return ranges.until;
  for (const std::size_t index : ranges.cues) {
    const Cue& cue = timeline.chart->cues[index];
    if (std::ranges::none_of(held_, [&](const Held& held) { return is_same(held.cue, cue); }))
      press({cue, static_cast<std::int64_t>(index), 0, visit}, driver, outlet);
  }
  settled_in_ = visit;
  return settled_until_ = ranges.until;
}

void HeldCues::release_all(Driver& driver, const Outlet& outlet) {
  while (!held_.empty()) release(held_.begin(), driver, outlet);
  settled_in_.reset();
}

}  // namespace tactus
