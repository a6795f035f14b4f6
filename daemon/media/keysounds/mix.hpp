// The song of a chart that is made of keysounds.
#pragma once

#include <tactus/chart.hpp>

#include <filesystem>

#include "daemon/media/sample_source.hpp"

namespace tactus {

/// Told the part that is done, from 0 to 1. It may throw, to give up.
using MixProgress = std::function<void(double)>;
/// Whether a file may be opened. One that may not counts as missing.
using MayOpen = std::function<bool(const std::filesystem::path&)>;

/// Decodes the samples that `chart` names in `folder`, so it belongs on a worker. The sources share them,
/// and mix in stereo as they are read. What is missing or damaged of a sample is silent, and its name is
/// added to `missing`. The factory is empty if there is nothing to hear. Throws `Error` past a limit.
SourceFactory mix_keysounds(const Chart& chart, const std::filesystem::path& folder,
                            const MixProgress& progress, const MayOpen& may_open,
                            std::vector<std::string>* missing = nullptr);

}  // namespace tactus
