#pragma once

#include "daemon/app/config/settings.hpp"

namespace tactus {

/// Runs until a signal, the end of its duration or the end of its parent. Throws `Error` if it cannot start.
/// `read_settings` is called again, on a worker, for each `reload` and each change in the console.
/// `show_console` gets the console's address.
void run_daemon(Mode mode, const ReadSettings& read_settings,
                const std::function<void(const std::string&)>& show_console = {});

}  // namespace tactus
