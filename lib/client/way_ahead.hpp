#pragma once

#include "lib/client/clock_sync.hpp"

namespace tactus {

/// Fills in the way from `place` in `current`, which is one of `history`. `clock` gives the times at which
/// the player hears. Real-time-safe.
void find_way(Way& way, History history, const Timeline& current, LoopPlace place, const DaemonLine& clock);

}  // namespace tactus
