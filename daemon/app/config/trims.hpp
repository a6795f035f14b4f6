// The operator's trims of latency. They have a file of their own, so that saving never rewrites a
// configuration.
#pragma once

#include <filesystem>

#include "daemon/outputs/output_settings.hpp"

namespace tactus {

/// Beside the configuration, or with none in the user's folder. Empty if there is no such folder.
std::filesystem::path trims_file_for(const std::filesystem::path& config);

/// Gives each output the trim that was saved for its tool: its protocol and address. Returns a line for the
/// user on each trim that is applied or passed over, and on damage. Throws `Error` for a file of a later
/// version.
std::vector<std::string> read_trims(const std::filesystem::path& file, std::span<OutputSettings> outputs);
/// Replaces the file in one step, keeping what it says of other tools. A damaged one is first copied to a
/// name that ends in `.damaged`. Throws `Error`.
void save_trims(const std::filesystem::path& file, std::span<const OutputSettings> outputs);

}  // namespace tactus
