// Helpers that move things with the music, alike at any frame rate. Each is a plain set of settings that
// may change between calls. Every method is thread-safe and real-time-safe, but throws `Error` for a
// setting that is out of range.
#pragma once

#include <tactus/error.hpp>
#include <tactus/frame.hpp>

namespace tactus {

enum class Tick : std::uint8_t { beat, bar, division };

/// A scale that jumps to `peak` on each tick and goes back to 1 in a straight line.
struct Pulse {
  Tick on = Tick::beat;
  Beats division{0.5};  ///< The length of `Tick::division`, counted from beat 0.
  double peak = 1.3;
  Duration recovery = std::chrono::milliseconds{150};  ///< Real time, whatever the practice speed.

  /// 1 while no beats fall due.
  double scale(const Frame& frame) const;
  /// The same curve after a moment of your choice, such as a cue or a hit. 1 before it.
  double scale_after(Duration since) const;
};

enum class Layout : std::uint8_t {
  falling,         ///< From the top edge to the bottom, with lane 0 on the left.
  side_scrolling,  ///< From the right edge to the left, with lane 0 at the top.
  fan,             ///< From the middle of the top edge outwards, with lane 0 on the left.
};

struct Placement {
  double x = 0;
  double y = 0;
  double scale = 1;
};

/// Where a note is on its way to being hit, in a field whose top left corner is at 0, 0.
struct Approach {
  Layout layout = Layout::falling;
  Duration lead = std::chrono::seconds{1};  ///< How early a note appears, in song time.
  int lanes = 9;
  double width = 1;
  double height = 1;            ///< Negative where y points up. A fan is round if this is half the width.
  double spread_degrees = 180;  ///< Between the outer lanes of a fan.
  double start_scale = 0.2;     ///< A note on a fan grows from this to 1.

  /// 0 as a note at `time` appears and 1 at its time. It runs on beyond both.
  double progress(const Frame& frame, Position time) const;
  /// The target is at progress 1. A lane that the field does not have lies beyond its outer lanes.
  Placement place(int lane, double progress) const;
};

enum class WaveUnit : std::uint8_t { hertz, per_beat };

/// One floating object. Heights count upwards, in world or local coordinates as `Buoyancy::level` does.
struct Floater {
  double height = 0;      ///< Without the wave's displacement.
  double speed = 0;       ///< Upwards, a second.
  double wave_phase = 0;  ///< In cycles. A wave in hertz advances it; to one in beats it is an offset.
  bool submerged = false;
};

/// What water does to a physics body. Both are 0 above it.
struct Lift {
  double force = 0;    ///< Upwards.
  double damping = 0;  ///< A rate a second, as physics engines take for linear damping.
};

struct Buoyancy {
  double level = 0;
  double strength = 10;  ///< The force at a depth of 1 or more.
  double gravity = 5;    ///< For `move`.
  double damping = 0.2;  ///< The share of its speed that an object under water loses in 1/60 s. Below 1.
  double top_speed = 5;  ///< Upwards, for `move`.
  double wave_amplitude = 0.2;  ///< A force in `lift` and a distance in `move`. 0 for still water.
  double wave_frequency = 1;
  WaveUnit wave_unit = WaveUnit::hertz;
  bool stop_at_surface = false;  ///< Clear upward speed on leaving the water.

  /// For a physics body, once in each `step` of its engine. Copy its height and speed to `floater` before,
  /// and with `stop_at_surface` the speed back after.
  Lift lift(Floater& floater, const Frame& frame, Duration step) const;
  /// Moves `floater` on by `step`, or by 1 s if that is longer. Returns the height to draw it at.
  double move(Floater& floater, const Frame& frame, Duration step) const;
};

std::string_view to_string(Tick tick);
std::string_view to_string(Layout layout);
std::string_view to_string(WaveUnit unit);

}  // namespace tactus
