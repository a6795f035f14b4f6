// The operator's trims of latency. They have a file of their own, so that saving never rewrites a
// configuration.
#pragma once

#include <filesystem>

#include "daemon/outputs/output_settings.hpp"

namespace tactus {

/// Beside the configuration, or with none in the user's folder. Empty if there is no such folder.
std::filesystem::path trims_file_for(const std::filesystem::path& config);

/// Gives the outputs their saved trims, if the file exists. Throws `Error`.
void read_trims(const std::filesystem::path& file, std::span<OutputSettings> outputs);
/// Replaces the file in one step, keeping what it says of other outputs. Throws `Error`.
void save_trims(const std::filesystem::path& file, std::span<const OutputSettings> outputs);

}  // namespace tactus
