#pragma once

#include "daemon/config/settings.hpp"

namespace tactus {

/// Applies a TOML file. Throws `Error`, naming the file, the line and the cause.
void read_config(const std::filesystem::path& file, Settings& settings);

}  // namespace tactus
