#include "lib/judge/beat_ticks.hpp"

#include <algorithm>

#include "lib/judge/jumps.hpp"
#include "lib/timeline/ticks.hpp"

namespace tactus::judging {
namespace {

constexpr std::size_t kept_laps = 32;
/// A loop that is cut to whole samples can end this far after the tick that it begins with.
constexpr Duration hair = std::chrono::milliseconds{1};
/// How far the beat of live music may move and still be the same beat under another number.
constexpr Duration largest_drift = std::chrono::milliseconds{30};
/// In ticks: how far to look past those that a warp leaves out.
constexpr std::int64_t farthest_back = 4096;

}  // namespace

BeatTicks::BeatTicks(Fraction division) : division_(division), laps_(1) { laps_.reserve(kept_laps); }

void BeatTicks::follow(const Frame& frame) {
  for (const Event& event : frame.events) {
    if (event.type != EventType::jump || is_shift(event)) continue;
    const auto is_known = [&](const Lap& lap) {
      return lap.epoch == event.epoch && lap.pass == event.pass && lap.from == event.from;
    };
    if (std::ranges::any_of(laps_, is_known)) continue;
    Lap lap{event.epoch, event.pass, laps_.back().seeks, laps_.back().unwound, event.from, event.position};
    if (is_wrap(event)) {
      lap.unwound += event.from - event.position;
    } else {
      ++lap.seeks;
    }
    if (laps_.size() == kept_laps) laps_.erase(laps_.begin());
    laps_.push_back(lap);
  }
}

/// Null for a pass whose wrap no frame has told of. An epoch that began with no jump goes on with a lap.
const BeatTicks::Lap* BeatTicks::lap_of(const SongTime& time) const {
  const auto lap = std::find_if(laps_.rbegin(), laps_.rend(), [&](const Lap& one) {
    return one.epoch == time.epoch ? one.pass == time.pass : one.epoch < time.epoch && time.pass == 0;
  });
  return lap == laps_.rend() ? nullptr : &*lap;
}

Position BeatTicks::position_of(const TempoMap& map, std::int64_t count) const {
  return map.position_at(Beats{static_cast<double>(count) * static_cast<double>(division_.numerator) /
                               static_cast<double>(division_.denominator)});
}

std::optional<BeatTicks::Tick> BeatTicks::first_from(const TempoMap& map, Position position) const {
  const auto count = first_tick_from(map, division_, position);
  if (!count) return std::nullopt;
  return Tick{*count, position_of(map, *count)};
}

std::optional<BeatTicks::Tick> BeatTicks::last_before(const TempoMap& map, Position position) const {
  const auto next = first_from(map, position);
  for (std::int64_t back = 1; next && back <= farthest_back; ++back) {
    const auto tick = first_from(map, position_of(map, next->count - back));
    if (tick && tick->position < position) return tick;
  }
  return std::nullopt;
}

std::optional<PressedTick> BeatTicks::nearest(const TempoMap& map, const SongTime& time) const {
  std::optional<Tick> before = last_before(map, time.position);
  std::optional<Tick> after = first_from(map, time.position);
  if (!before || !after) return std::nullopt;
  Duration since = time.position - before->position;
  Duration until = after->position - time.position;
  std::int64_t pass_before = time.pass;
  std::int64_t pass_after = time.pass;

  // A loop is known from its first wrap on, and its ticks then go round with it.
  const auto loop =
      std::ranges::find_if(laps_, [&](const Lap& lap) { return lap.epoch == time.epoch && lap.pass > 0; });
  if (loop != laps_.end()) {
    const Duration length = loop->from - loop->to;
    const auto first = first_from(map, loop->to);
    const auto last = last_before(map, loop->from - hair);
    if (!first || !last || first->count > last->count) return std::nullopt;
    if (after->count > last->count) {
      after = first;
      until = first->position + length - time.position;
      ++pass_after;
    }
    if (time.pass > 0 && before->count < first->count) {
      before = last;
      since = time.position + length - last->position;
      --pass_before;
    }
  }
  const Duration spacing = since + until;
  if (since <= until)
    return PressedTick{before->count, {before->position, time.epoch, pass_before}, since, spacing};
  return PressedTick{after->count, {after->position, time.epoch, pass_after}, -until, spacing};
}

bool BeatTicks::is_same(const PressedTick& one, const PressedTick& other) const {
  Duration unwound{};
  if (one.time.epoch != other.time.epoch || one.time.pass != other.time.pass) {
    const Lap* lap = lap_of(one.time);
    const Lap* other_lap = lap_of(other.time);
    if (!lap || !other_lap || lap->seeks != other_lap->seeks) return false;
    unwound = lap->unwound - other_lap->unwound;
  }
  const Duration apart = abs(one.time.position - other.time.position + unwound);
  const Duration spacing = std::min(one.spacing, other.spacing);
  // A change of tempo moves a tick that is still to come.
  if (one.count == other.count && unwound == Duration{}) return apart < spacing;
  return apart < std::min(spacing / 4, largest_drift);
}

}  // namespace tactus::judging
