#pragma once

#include <tactus/command.hpp>

#include <span>
#include <string_view>

namespace tactus {

/// Throws `Error` if a cue would not fit one datagram.
void check_cue_size(std::string_view id, std::span<const Argument> arguments);

}  // namespace tactus
