#pragma once

#include "daemon/config/settings.hpp"

namespace tactus {

/// Runs until a signal, the end of its duration or the end of its parent. Throws `Error` if it cannot start.
void run_daemon(Mode mode, Settings settings);

}  // namespace tactus
