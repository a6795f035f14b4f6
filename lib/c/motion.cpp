#include <tactus/motion.hpp>

#include "lib/c/handles.hpp"

using namespace tactus;
using namespace tactus::c;

namespace {

TactusPulse default_pulse() {
  const Pulse pulse;
  return {.peak = pulse.peak,
          .recovery = to_seconds(pulse.recovery),
          .division = pulse.division.value,
          .on = static_cast<std::int32_t>(pulse.on)};
}

Pulse pulse_from(const TactusPulse* pulse, std::size_t size) {
  const TactusPulse given = options_from(pulse, size, default_pulse());
  return {.on = constant_from(given.on, Tick::division, "a pulse's tick"),
          .division = {given.division},
          .peak = given.peak,
          .recovery = duration_from(given.recovery, "a pulse's recovery")};
}

TactusApproach default_approach() {
  const Approach approach;
  return {.lead = to_seconds(approach.lead),
          .width = approach.width,
          .height = approach.height,
          .spread_degrees = approach.spread_degrees,
          .start_scale = approach.start_scale,
          .layout = static_cast<std::int32_t>(approach.layout),
          .lanes = approach.lanes};
}

Approach approach_from(const TactusApproach* approach, std::size_t size) {
  const TactusApproach given = options_from(approach, size, default_approach());
  return {.layout = constant_from(given.layout, Layout::fan, "the layout"),
          .lead = duration_from(given.lead, "the lead"),
          .lanes = given.lanes,
          .width = given.width,
          .height = given.height,
          .spread_degrees = given.spread_degrees,
          .start_scale = given.start_scale};
}

TactusBuoyancy default_buoyancy() {
  const Buoyancy buoyancy;
  return {.level = buoyancy.level,
          .strength = buoyancy.strength,
          .gravity = buoyancy.gravity,
          .damping = buoyancy.damping,
          .top_speed = buoyancy.top_speed,
          .wave_amplitude = buoyancy.wave_amplitude,
          .wave_frequency = buoyancy.wave_frequency,
          .wave_unit = static_cast<std::int32_t>(buoyancy.wave_unit),
          .stop_at_surface = buoyancy.stop_at_surface};
}

Buoyancy buoyancy_from(const TactusBuoyancy* buoyancy, std::size_t size) {
  const TactusBuoyancy given = options_from(buoyancy, size, default_buoyancy());
  return {.level = given.level,
          .strength = given.strength,
          .gravity = given.gravity,
          .damping = given.damping,
          .top_speed = given.top_speed,
          .wave_amplitude = given.wave_amplitude,
          .wave_frequency = given.wave_frequency,
          .wave_unit = constant_from(given.wave_unit, WaveUnit::per_beat, "the wave's unit"),
          .stop_at_surface = given.stop_at_surface != 0};
}

/// Runs `Buoyancy::move` or `Buoyancy::lift` on the caller's floater.
template <class Method>
auto step_floater(Method method, const Buoyancy& buoyancy, const TactusClient* client, TactusFloater* floater,
                  double step) {
  TactusFloater& given = required(floater, "the floater");
  Floater state{.height = finite_number(given.height, "the floater's height"),
                .speed = finite_number(given.speed, "the floater's speed"),
                .wave_phase = finite_number(given.wave_phase, "the floater's wave phase"),
                .submerged = given.submerged != 0};
  const Frame& frame = client || buoyancy.wave_unit != WaveUnit::hertz ? frame_of(client) : stopped_frame();
  const auto result = (buoyancy.*method)(state, frame, duration_from(step, "the step"));
  given = {state.height, state.speed, state.wave_phase, state.submerged};
  return result;
}

}  // namespace

TactusResult tactus_pulse_defaults(TactusPulse* pulse, size_t size) {
  return guarded([&] { OutParameter(pulse, size).write(default_pulse()); });
}

TactusResult tactus_pulse_scale(const TactusPulse* pulse, size_t size, const TactusClient* client,
                                double* scale) {
  return guarded(
      [&] { required(scale, "the place for the scale") = pulse_from(pulse, size).scale(frame_of(client)); });
}

TactusResult tactus_pulse_scale_after(const TactusPulse* pulse, size_t size, double since, double* scale) {
  return guarded([&] {
    // Games begin with an infinite time since the last hit.
    required(scale, "the place for the scale") =
        pulse_from(pulse, size)
            .scale_after(std::isnan(since) ? duration_from(since, "the time since") : from_seconds(since));
  });
}

TactusResult tactus_approach_defaults(TactusApproach* approach, size_t size) {
  return guarded([&] { OutParameter(approach, size).write(default_approach()); });
}

TactusResult tactus_approach_progress(const TactusApproach* approach, size_t size, const TactusClient* client,
                                      double time, double* progress) {
  return guarded([&] {
    required(progress, "the place for the progress") =
        approach_from(approach, size).progress(frame_of(client), position_from(time, "the note's time"));
  });
}

TactusResult tactus_approach_place(const TactusApproach* approach, size_t size, int32_t lane, double progress,
                                   TactusPlacement* placement) {
  return guarded([&] {
    const Placement place =
        approach_from(approach, size).place(lane, finite_number(progress, "the progress"));
    required(placement, "the placement") = {place.x, place.y, place.scale};
  });
}

TactusResult tactus_buoyancy_defaults(TactusBuoyancy* buoyancy, size_t size) {
  return guarded([&] { OutParameter(buoyancy, size).write(default_buoyancy()); });
}

TactusResult tactus_buoyancy_move(const TactusBuoyancy* buoyancy, size_t size, const TactusClient* client,
                                  TactusFloater* floater, double step, double* height) {
  return guarded([&] {
    double& place = required(height, "the place for the height");
    place = step_floater(&Buoyancy::move, buoyancy_from(buoyancy, size), client, floater, step);
  });
}

TactusResult tactus_buoyancy_lift(const TactusBuoyancy* buoyancy, size_t size, const TactusClient* client,
                                  TactusFloater* floater, double step, double* force, double* damping) {
  return guarded([&] {
    required(force, "the place for the force");
    required(damping, "the place for the damping");
    const Lift lift = step_floater(&Buoyancy::lift, buoyancy_from(buoyancy, size), client, floater, step);
    *force = lift.force;
    *damping = lift.damping;
  });
}
