#pragma once

#include <toml++/toml.h>

#include "daemon/app/config/settings.hpp"

namespace tactus {

/// Adds one `[[output]]`. Throws `Error`.
void read_output(const toml::table& table, Settings& settings);

}  // namespace tactus
