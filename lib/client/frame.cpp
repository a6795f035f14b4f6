#include <tactus/frame.hpp>

#include <algorithm>

#include "lib/time/duration.hpp"

namespace tactus {
namespace {

template <class Item>
std::span<const Item> between(const std::vector<Item>& items, Position from, Duration ahead) {
  const Position to = from + std::clamp(ahead, -longest_duration, longest_duration);
  const auto first = std::ranges::lower_bound(items, from, {}, &Item::time);
  return {first, std::ranges::upper_bound(first, items.end(), to, {}, &Item::time)};
}

Duration span_of(const Frame& frame, Beats ahead) {
  return frame.tempo->position_at(Beats{frame.beats.value + ahead.value}) - frame.position;
}

}  // namespace

bool Frame::on_division(std::string_view name) const {
  return std::ranges::any_of(
      events, [&](const Event& event) { return event.type == EventType::division && event.name == name; });
}

std::span<const Note> Frame::upcoming_notes(Duration ahead) const {
  return chart ? between(chart->notes, position, ahead) : std::span<const Note>{};
}

std::span<const Cue> Frame::upcoming_cues(Duration ahead) const {
  return chart ? between(chart->cues, position, ahead) : std::span<const Cue>{};
}

std::span<const Note> Frame::upcoming_notes(Beats ahead) const {
  return upcoming_notes(span_of(*this, ahead));
}

std::span<const Cue> Frame::upcoming_cues(Beats ahead) const { return upcoming_cues(span_of(*this, ahead)); }

}  // namespace tactus
