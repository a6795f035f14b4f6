// What only the daemon does with a file.
#pragma once

#include <filesystem>

namespace tactus::platform {

/// Makes an empty file with a new name, which only this user can reach. Throws `Error`.
std::filesystem::path make_temporary_file();

/// Waits until what was written to the file would outlast a power cut. False on a fault.
bool flush_to_disk(const std::filesystem::path& path);

}  // namespace tactus::platform
