#pragma once

#include <tactus/event.hpp>

#include <span>

namespace tactus {

inline constexpr std::size_t max_divisions = 256;

/// Throws `Error` for too many divisions, a repeated or empty name, or a length that is out of range.
void check_divisions(std::span<const Division> divisions);

/// `NAME=BEATS`, as in `triplet=1/3`. Throws `Error`.
Division parse_division(std::string_view text);

}  // namespace tactus
