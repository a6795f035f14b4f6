// Musical values as people type them, whatever the locale.
#pragma once

#include <tactus/time.hpp>

#include "lib/text/text.hpp"

namespace tactus {

/// `2`, `0.25` or `1/3`, above zero and in lowest terms. Throws `Error`.
Fraction parse_fraction(std::string_view text);
/// `3/4`. Throws `Error`.
Meter parse_meter(std::string_view text);
std::string to_string(Meter meter);
std::string to_string(Fraction fraction);

}  // namespace tactus
