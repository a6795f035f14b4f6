#pragma once

#include <filesystem>

#include "daemon/analysis/analysis.hpp"
#include "lib/platform/held_file.hpp"

namespace tactus {

/// In the user's cache folder; empty if there is none.
std::filesystem::path analysis_cache_folder();

/// As `analyze`, but remembered in `folder` until the file or the program changes. `progress` is called only
/// if the work has to be done. A cache that is damaged or cannot be written is passed over.
std::optional<Analysis> analyze_cached(const std::filesystem::path& name, const platform::SharedFile& audio,
                                       std::optional<Meter> meter, const Progress& progress = {},
                                       const std::filesystem::path& folder = analysis_cache_folder());

}  // namespace tactus
