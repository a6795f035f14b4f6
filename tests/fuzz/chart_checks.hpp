#pragma once

#include <tactus/error.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

inline void require(bool condition, const char* claim) {
  if (condition) return;
  std::fprintf(stderr, "not true: %s\n", claim);
  std::abort();
}

/// What `read` makes of the bytes, or nothing if it refuses them as it should: with an `Error` of one line.
template <class Read>
auto try_reading(const std::uint8_t* data, std::size_t size, Read read) -> std::optional<decltype(read(""))> {
  try {
    return read(std::string_view(reinterpret_cast<const char*>(data), size));
  } catch (const tactus::Error& error) {
    const std::string_view message = error.what();
    require(!message.empty() && message.find('\n') == std::string_view::npos, "an error is one line");
    return std::nullopt;
  }
}
