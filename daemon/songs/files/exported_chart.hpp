#pragma once

#include <tactus/chart.hpp>

#include "lib/platform/held_file.hpp"

namespace tactus {

/// What rekordbox has exported for that audio, at the times of its gapless decode.
Chart on_our_times(Chart exported, platform::SharedFile audio);

}  // namespace tactus
