// The table of settings as flags, for the daemons and for doctor.
#pragma once

#include "daemon/app/cli/commands.hpp"
#include "daemon/app/config/settings.hpp"

namespace tactus::cli {

using Flags = std::vector<Option>;

/// Those that a daemon of that mode takes.
Flags flags_of(Mode mode);
/// Also adds `--config`.
void add_flags(CLI::App& command, const Flags& flags);
/// The file first, and then the flags over it. Without `--config`, the file is `kept`, or else the console's
/// own. Throws `Error`.
Settings settings_of(const CLI::App& command, const Flags& flags, Mode mode, const Overrule& overrule = {},
                     const std::filesystem::path& kept = {});

}  // namespace tactus::cli
