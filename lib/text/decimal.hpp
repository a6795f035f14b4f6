#pragma once

#include <optional>
#include <string_view>

namespace tactus {

/// The finite number that `std::from_chars` makes of the whole text, for libraries that lack that function.
std::optional<double> read_decimal(std::string_view text);

}  // namespace tactus
