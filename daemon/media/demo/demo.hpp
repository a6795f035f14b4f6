// The built-in song: a minute of synthesised music, and a chart that follows it.
#pragma once

#include <tactus/chart.hpp>

#include "daemon/media/sample_source.hpp"

namespace tactus {

/// Normalized, with four lanes. Each section begins with the cue `section NAME ENERGY`.
Chart demo_chart();
SourceFactory demo_audio();

}  // namespace tactus
