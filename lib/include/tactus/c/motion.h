/* Motion. Part of <tactus/tactus.h>, which states the conventions. */
#ifndef TACTUS_C_MOTION_H
#define TACTUS_C_MOTION_H

#include <tactus/c/client.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Settings are plain structs: fill one with its `defaults`, or pass null for those. */

enum { TACTUS_TICK_BEAT, TACTUS_TICK_BAR, TACTUS_TICK_DIVISION };
enum { TACTUS_LAYOUT_FALLING, TACTUS_LAYOUT_SIDE_SCROLLING, TACTUS_LAYOUT_FAN };
enum { TACTUS_WAVE_UNIT_HERTZ, TACTUS_WAVE_UNIT_PER_BEAT };

/* A scale that jumps to `peak` on each tick and goes back to 1. */
typedef struct TactusPulse {
  double peak;
  double recovery;
  double division; /* In beats, for TACTUS_TICK_DIVISION. */
  int32_t on;
  int32_t unused;
} TactusPulse;

/* A note's way through a field whose top left corner is at 0, 0. */
typedef struct TactusApproach {
  double lead; /* How early a note appears. */
  double width;
  double height; /* Negative where y points up. */
  double spread_degrees;
  double start_scale;
  int32_t layout;
  int32_t lanes;
} TactusApproach;

typedef struct TactusPlacement {
  double x;
  double y;
  double scale;
} TactusPlacement;

typedef struct TactusBuoyancy {
  double level;
  double strength;
  double gravity;
  double damping; /* The share of its speed that an object under water loses in 1/60 s. */
  double top_speed;
  double wave_amplitude;
  double wave_frequency;
  int32_t wave_unit;
  int32_t stop_at_surface;
} TactusBuoyancy;

/* One floating object. Heights and speeds count upwards. Start with 0 for all but the height. */
typedef struct TactusFloater {
  double height;
  double speed;
  double wave_phase;
  int32_t submerged;
  int32_t unused;
} TactusFloater;

TACTUS_API TactusResult tactus_pulse_defaults(TactusPulse* pulse, size_t size);
TACTUS_API TactusResult tactus_pulse_scale(const TactusPulse* pulse, size_t size, const TactusClient* client,
                                           double* scale);
/* The same curve, so long after a moment of your choice. */
TACTUS_API TactusResult tactus_pulse_scale_after(const TactusPulse* pulse, size_t size, double since,
                                                 double* scale);

TACTUS_API TactusResult tactus_approach_defaults(TactusApproach* approach, size_t size);
/* 0 as a note at `time` appears, and 1 at its time. */
TACTUS_API TactusResult tactus_approach_progress(const TactusApproach* approach, size_t size,
                                                 const TactusClient* client, double time, double* progress);
TACTUS_API TactusResult tactus_approach_place(const TactusApproach* approach, size_t size, int32_t lane,
                                              double progress, TactusPlacement* placement);

TACTUS_API TactusResult tactus_buoyancy_defaults(TactusBuoyancy* buoyancy, size_t size);
/* Moves `floater` on by `step`, and gives the height to draw it at. A wave in hertz needs no `client`. */
TACTUS_API TactusResult tactus_buoyancy_move(const TactusBuoyancy* buoyancy, size_t size,
                                             const TactusClient* client, TactusFloater* floater, double step,
                                             double* height);
/* An upward force and a linear damping, once in each `step` of a physics engine. Copy the body's height and
 * speed to `floater` before, and with `stop_at_surface` the speed back after. */
TACTUS_API TactusResult tactus_buoyancy_lift(const TactusBuoyancy* buoyancy, size_t size,
                                             const TactusClient* client, TactusFloater* floater, double step,
                                             double* force, double* damping);

#ifdef __cplusplus
}
#endif
#endif
