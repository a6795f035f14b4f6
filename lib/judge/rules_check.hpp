#pragma once

#include <tactus/rules.hpp>

namespace tactus {

/// Throws `Error` unless the grades have distinct names and widening windows of at most 5 s.
void check(const Rules& rules);

}  // namespace tactus
