#pragma once

#include "daemon/app/config/settings.hpp"

namespace tactus {

/// Applies a TOML file. Throws `Error`, naming the file, the line and the cause.
void read_config(const std::filesystem::path& file, Settings& settings);

}  // namespace tactus
