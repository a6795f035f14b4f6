#pragma once

#include <string>
#include <vector>

#include "daemon/media/sample_source.hpp"

namespace tactus::cli {

/// Prints what `listen --library` would recognise in that audio, five times a second. Throws `Error`.
void print_matches(SampleSource& audio, const std::vector<std::string>& library);

}  // namespace tactus::cli
