#pragma once

#include <tactus/error.hpp>

#include "lib/text/text.hpp"

namespace tactus {

/// Call this before reading the rest of a file, whose keys a later version may have changed.
inline void check_version(double version, int latest = 1) {
  for (int known = 1; known <= latest; ++known) {
    if (version == known) return;
  }
  throw Error("the file is of version " + number_text(version) + ", and this Tactus reads " +
              (latest == 1 ? "version 1" : "versions 1 to " + std::to_string(latest)));
}

}  // namespace tactus
