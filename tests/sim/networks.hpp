#pragma once

#include "tests/sim/world.hpp"

namespace tactus::sim {

inline constexpr Network wired{200us, 50us};
inline constexpr Network wifi{5ms, 3ms};
inline constexpr Network far{20ms, 10ms};
inline constexpr Network lossy{20ms, 10ms, 0.2, 0.1};
inline constexpr Network awful{20ms, 10ms, 0.5, 0.2};
inline constexpr Network clumpy{2ms, 1ms, 0, 0, 200ms};

}  // namespace tactus::sim
