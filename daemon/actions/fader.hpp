// A gain that moves. Its times are frames in the callback, and nanoseconds of the stream in the engine.
#pragma once

#include <cmath>
#include <cstdint>

namespace tactus {

struct Ramp {
  std::int64_t begin = INT64_MIN;
  std::int64_t end = INT64_MIN;
  float from = 1;
  float to = 1;
  bool keeps_power = false;  ///< Two songs that cross on such ramps are as loud together as each alone.

  float at(std::int64_t time) const {
    if (time >= end) return to;
    if (time <= begin) return from;
    const auto share =
        static_cast<float>(static_cast<double>(time - begin) / static_cast<double>(end - begin));
    return keeps_power ? std::sqrt(std::lerp(from * from, to * to, share)) : std::lerp(from, to, share);
  }
};

/// It holds the ramp that is under way until the next one begins.
struct Fader {
  Ramp earlier;
  Ramp latest;

  float at(std::int64_t time) const { return (time >= latest.begin ? latest : earlier).at(time); }
  bool rests_from(std::int64_t time) const { return time >= latest.end; }
  void set(const Ramp& ramp) {
    if (latest.begin < ramp.begin) earlier = latest;
    latest = ramp;
  }
};

}  // namespace tactus
