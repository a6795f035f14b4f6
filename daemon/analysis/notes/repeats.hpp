// Which bars sound the same.
#pragma once

#include "daemon/analysis/notes/bars.hpp"

namespace tactus::charting {

/// Bars with the same sounds at the same steps, about as loud and as fast. They are in order, and never none.
using Repeats = std::vector<const HeardBar*>;

/// Each bar is in exactly one, and they are in the order of their first bars.
std::vector<Repeats> find_repeats(std::span<const HeardBar> bars);

}  // namespace tactus::charting
