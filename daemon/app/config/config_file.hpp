#pragma once

#include "daemon/app/config/settings.hpp"

namespace tactus {

/// Applies a TOML file. Throws `Error`, naming the file, the line and the cause.
/// With a `text`, that stands for what the file holds.
void read_config(const std::filesystem::path& file, Settings& settings,
                 const std::optional<std::string>& text = {});

}  // namespace tactus
