// How an offline clock gets at the importers, which a game need not link.
#pragma once

#include <tactus/chart.hpp>

#include "lib/verbs/song_request.hpp"

namespace tactus {

struct ChartReader {
  bool (*is_chart)(const std::string& file) = nullptr;
  /// With the request's difficulty, medium and seed.
  Chart (*read)(const std::string& file, const SongRequest& request) = nullptr;
};

/// Call before any clock is made.
void set_chart_reader(ChartReader reader) noexcept;

/// The normalized chart that a `load` asks for. It reads no audio. Throws `Error`.
Chart read_requested_chart(const SongRequest& request);

}  // namespace tactus
