#pragma once

#include "lib/time/duration.hpp"

namespace tactus {

/// How one clock reads on another: a straight line through an anchor.
template <class From, class To>
struct ClockLine {
  From from;
  To to;
  double drift = 0;  ///< How much faster `To` runs: 1e-6 is one part in a million.

  To forward(From time) const { return to + (time - from) + scaled(time - from, drift); }
  From backward(To time) const { return from + (time - to) - scaled(time - to, drift / (1 + drift)); }
};

}  // namespace tactus
