#pragma once

#include <string_view>

namespace tactus::proto {

/// Whether an address has any of the characters that make it a pattern.
inline bool is_pattern(std::string_view address) {
  return address.find_first_of("?*[{") != std::string_view::npos;
}

/// By the rules of OSC 1.0: `?`, `*`, `[a-z]`, `[!a-z]` and `{one,other}`, none of which matches a slash.
/// It takes time in proportion to the two lengths multiplied. An address of over 63 characters matches
/// nothing.
bool matches(std::string_view pattern, std::string_view address);

}  // namespace tactus::proto
