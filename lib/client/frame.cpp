#include <tactus/frame.hpp>

#include <algorithm>

#include "lib/chart/scroll.hpp"
#include "lib/time/duration.hpp"

namespace tactus {
namespace {

double beats_between(const Frame& frame, Position from, Position to) {
  return frame.tempo->beats_at(to).value - frame.tempo->beats_at(from).value;
}

/// Along the way to `spot`, or with none straight to `target`.
template <class Measure>
auto measured(const Frame& frame, const std::optional<Way::Spot>& spot, Position target, Measure measure) {
  return spot ? frame.way.sum_to(*spot, measure) : measure(frame.position, target);
}

Beats beats_to(const Frame& frame, const std::optional<Way::Spot>& spot, Position target) {
  // The frame's count waits where it is while a correction catches up with it.
  const double waiting = frame.beats.value - frame.tempo->beats_at(frame.position).value;
  return {measured(frame, spot, target,
                   [&](Position from, Position to) { return beats_between(frame, from, to); }) -
          waiting};
}

Distance distance_of(const Frame& frame, const std::optional<Way::Spot>& spot, Position target) {
  static const Chart plain;
  const Chart& chart = frame.chart ? *frame.chart : plain;
  const double room = measured(frame, spot, target, [&](Position from, Position to) {
    return scrolled_between(chart, *frame.tempo, from, to);
  });
  return {spot ? frame.way.time_to(*spot) : target - frame.position,
          beats_to(frame, spot, target),
          {room * scroll_speed_at(chart, frame.position)},
          spot && frame.way.follows_jump(*spot)};
}

Duration span_of(const Frame& frame, Beats ahead) {
  double left = ahead.value + frame.beats.value - frame.tempo->beats_at(frame.position).value;
  Duration span{};
  for (const Way::Stretch& stretch : frame.way.stretches()) {
    const double beats = beats_between(frame, stretch.from, stretch.to);
    const auto all = static_cast<double>(stretch.passes);
    const double passes = left >= beats * all ? all : std::max(std::floor(left / beats), 0.0);
    span += scaled(stretch.to - stretch.from, passes);
    left -= beats * passes;
    if (passes < all) {
      const Beats last{frame.tempo->beats_at(stretch.from).value + left};
      return span + (frame.tempo->position_at(last) - stretch.from);
    }
  }
  return span;
}

}  // namespace

template <class Item>
Upcoming<Item>::Upcoming(const Frame& frame, std::span<const Item> items, Duration ahead)
    : frame_(&frame), items_(items), ahead_(std::min(ahead, longest_duration)), size_(walk(SIZE_MAX).count) {}

template <class Item>
typename Upcoming<Item>::Found Upcoming<Item>::walk(std::size_t index) const {
  const auto stretches = frame_->way.stretches();
  Duration left = ahead_;
  std::size_t count = 0;
  for (std::size_t i = 0; i < stretches.size() && left >= Duration{}; ++i) {
    const Way::Stretch& stretch = stretches[i];
    const Duration length = stretch.to - stretch.from;
    const std::int64_t whole = std::min(left / length, stretch.passes);
    left -= length * whole;
    if (!stretch.counts_in) {
      const auto first = std::ranges::lower_bound(items_, stretch.from, {}, &Item::time);
      const auto count_before = [&](Position end) {
        return static_cast<std::size_t>(std::ranges::lower_bound(first, items_.end(), end, {}, &Item::time) -
                                        first);
      };
      const std::size_t in_pass = whole > 0 ? count_before(stretch.to) : 0;
      const std::size_t in_part =
          whole < stretch.passes ? count_before(stretch.from + left + Duration{1}) : 0;
      const std::size_t here = in_pass * static_cast<std::size_t>(whole) + in_part;
      if (index - count < here) {
        const std::size_t pass = in_pass > 0 ? (index - count) / in_pass : 0;
        const Item& item = first[static_cast<std::ptrdiff_t>(index - count - pass * in_pass)];
        return {&item, {i, static_cast<std::int64_t>(pass), item.time}};
      }
      count += here;
    }
    if (whole < stretch.passes) break;
  }
  return {.count = count};
}

template <class Item>
Distance Upcoming<Item>::distance(std::size_t index) const {
  const Way::Spot spot = walk(index).spot;
  return distance_of(*frame_, spot, spot.position);
}

template class Upcoming<Note>;
template class Upcoming<Cue>;

bool Frame::on_division(std::string_view name) const {
  return std::ranges::any_of(
      events, [&](const Event& event) { return event.type == EventType::division && event.name == name; });
}

Upcoming<Note> Frame::upcoming_notes(Duration ahead) const {
  return {*this, chart ? chart->notes : std::span<const Note>{}, ahead};
}

Upcoming<Cue> Frame::upcoming_cues(Duration ahead) const {
  return {*this, chart ? chart->cues : std::span<const Cue>{}, ahead};
}

Upcoming<Note> Frame::upcoming_notes(Beats ahead) const { return upcoming_notes(span_of(*this, ahead)); }
Upcoming<Cue> Frame::upcoming_cues(Beats ahead) const { return upcoming_cues(span_of(*this, ahead)); }

Duration Frame::time_until(Position target) const {
  const auto spot = way.nearest(target);
  return spot ? way.time_to(*spot) : target - position;
}

Beats Frame::beats_until(Position target) const { return beats_to(*this, way.nearest(target), target); }
Distance Frame::distance_to(Position target) const { return distance_of(*this, way.nearest(target), target); }

std::optional<LocalTime> Frame::due_at(Position target) const {
  const auto spot = way.next(target);
  if (!spot || (length && target > Position{*length})) return std::nullopt;
  const Way::Stretch& stretch = way.stretches()[spot->stretch];
  if (!stretch.due) return std::nullopt;
  return *stretch.due + scaled(target - stretch.from, 1 / stretch.rate);
}

}  // namespace tactus
