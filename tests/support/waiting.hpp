// Waiting on the real clock: for a condition, and never for a guessed time.
#pragma once

#include <tactus/time.hpp>

#include <thread>

namespace tactus::test {

/// Longer than anything takes on a busy machine under a sanitizer. Only a failing test waits this long.
inline constexpr Duration patience = std::chrono::seconds{60};

inline LocalTime now() { return std::chrono::steady_clock::now(); }

/// Whether `condition` came true within `limit`. It is tried at each `interval`.
template <class Condition>
[[nodiscard]] bool eventually(Condition condition, Duration interval = std::chrono::milliseconds{10},
                              Duration limit = patience) {
  for (const LocalTime end = now() + limit; !condition(); std::this_thread::sleep_for(interval)) {
    if (now() > end) return false;
  }
  return true;
}

}  // namespace tactus::test
