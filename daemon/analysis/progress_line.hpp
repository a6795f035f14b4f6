#pragma once

#include <filesystem>

#include "daemon/analysis/analysis.hpp"

namespace tactus {

/// Shows progress on standard error: a percentage on a terminal, wiped at the end. Elsewhere it is one plain
/// line if `announce` is set, or nothing.
Progress progress_line(std::string_view job, const std::filesystem::path& audio, bool announce);

}  // namespace tactus
