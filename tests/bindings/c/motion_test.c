#include "check.h"

static void a_pulse_recovers(const TactusClient* client) {
  double scale = 0;
  OK(tactus_pulse_scale(NULL, 0, client, &scale));
  NEAR(scale, 1.2);
  TactusPulse pulse;
  OK(tactus_pulse_defaults(SIZED(pulse)));
  CHECK(pulse.peak == 1.3 && pulse.recovery == 0.15 && pulse.on == TACTUS_TICK_BEAT);
  pulse = (TactusPulse){.peak = 2, .recovery = 1, .division = 0.75, .on = TACTUS_TICK_DIVISION};
  OK(tactus_pulse_scale(SIZED(pulse), client, &scale));
  NEAR(scale, 2 - (0.55 - 0.375));
  OK(tactus_pulse_scale_after(SIZED(pulse), 0.25, &scale));
  NEAR(scale, 1.75);
  OK(tactus_pulse_scale_after(SIZED(pulse), INFINITY, &scale));
  NEAR(scale, 1);
}

static void a_note_approaches(const TactusClient* client) {
  TactusApproach approach;
  OK(tactus_approach_defaults(SIZED(approach)));
  CHECK(approach.lead == 1 && approach.lanes == 9 && approach.spread_degrees == 180);
  approach = (TactusApproach){2, 800, 400, 60, 0.5, TACTUS_LAYOUT_FAN, 3};
  double progress = 0;
  OK(tactus_approach_progress(SIZED(approach), client, 1.55, &progress));
  NEAR(progress, 0.5);
  TactusPlacement place;
  OK(tactus_approach_place(SIZED(approach), 2, progress, &place));
  NEAR(place.x, 500);
  NEAR(place.y, 100 * sqrt(3));
  NEAR(place.scale, 0.75);
}

static void an_object_floats(const TactusClient* client) {
  TactusBuoyancy water;
  OK(tactus_buoyancy_defaults(SIZED(water)));
  CHECK(water.strength == 10 && water.gravity == 5 && water.top_speed == 5 && water.wave_amplitude == 0.2);
  water.level = 3;
  TactusFloater floater = {.height = -2};
  double height = 0;
  for (int step = 0; step < 601; ++step)
    OK(tactus_buoyancy_move(SIZED(water), NULL, &floater, 0.25, &height));
  NEAR(floater.height, 2.5);
  NEAR(height, 2.7);
  CHECK(floater.submerged);

  water.wave_unit = TACTUS_WAVE_UNIT_PER_BEAT;
  water.wave_frequency = 0.25 / 1.1;
  water.stop_at_surface = 1;
  floater = (TactusFloater){.height = 2.75, .speed = 4};
  double force = 0;
  double damping = 0;
  OK(tactus_buoyancy_lift(SIZED(water), client, &floater, 0.02, &force, &damping));
  NEAR(force, 2.5 + 0.2);
  NEAR(exp(-damping / 60), 0.8);
  floater.height = 3.1;
  OK(tactus_buoyancy_lift(SIZED(water), client, &floater, 0.02, &force, &damping));
  CHECK(force == 0 && floater.speed == 0);
  BAD(tactus_buoyancy_move(SIZED(water), NULL, &floater, 0.02, &height), "the client is null");
}

void test_motion(void) {
  TactusClient* client = metronome();
  poll_at(client, 0);
  poll_at(client, 0.55);
  a_pulse_recovers(client);
  a_note_approaches(client);
  an_object_floats(client);
  tactus_client_destroy(client);
}
