#pragma once

#include "tests/sim/world.hpp"

namespace tactus::sim {

inline constexpr NetworkPath wired{200us, 50us};
inline constexpr NetworkPath wifi{5ms, 3ms};
inline constexpr NetworkPath far{20ms, 10ms};
inline constexpr NetworkPath lossy{20ms, 10ms, 0.2, 0.1};
inline constexpr NetworkPath awful{20ms, 10ms, 0.5, 0.2};
inline constexpr NetworkPath clumpy{2ms, 1ms, 0, 0, 200ms};

}  // namespace tactus::sim
