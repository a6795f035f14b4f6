#include <tactus/motion.hpp>

#include "lib/motion/ranges.hpp"
#include "lib/time/duration.hpp"
#include "lib/time/segments.hpp"

namespace tactus {
namespace {

Beats last_tick(const Pulse& pulse, const Frame& frame) {
  switch (pulse.on) {
    case Tick::beat: return {static_cast<double>(frame.beat)};
    case Tick::bar: return {static_cast<double>(frame.beat - frame.beat_in_bar)};
    case Tick::division:
      check_range("a pulse's division", pulse.division.value, 0.001);
      // A position that is rounded to the nanosecond can fall a hair before its own tick.
      return {std::floor((frame.beats.value + 1e-7) / pulse.division.value) * pulse.division.value};
  }
  throw Error("a pulse must be on a beat, a bar or a division");
}

}  // namespace

double Pulse::scale(const Frame& frame) const {
  constexpr Duration never{-1};
  const Beats tick = last_tick(*this, frame);
  if (!is_ticking(frame.state)) return scale_after(never);
  const Quarters quarters = frame.tempo->quarters_at(tick);
  if (next_ticking(*frame.tempo, quarters) != quarters) return scale_after(never);
  const Duration since = frame.position - frame.tempo->position_at(quarters);
  // During a delay the beat is reached but has yet to sound. Less than that is rounding.
  if (since < -std::chrono::microseconds{1}) return scale_after(never);
  return scale_after(scaled(std::max(since, Duration{}), 1 / frame.input.speed));
}

double Pulse::scale_after(Duration since) const {
  check_range("a pulse's peak", peak);
  check_range("a pulse's recovery in seconds", to_seconds(recovery), 0.001);
  if (since < Duration{} || since >= recovery) return 1;
  return peak + (1 - peak) * to_seconds(since) / to_seconds(recovery);
}

std::string_view to_string(Tick tick) {
  if (tick == Tick::beat) return "beat";
  return tick == Tick::bar ? "bar" : "division";
}

}  // namespace tactus
