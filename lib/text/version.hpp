#pragma once

#include <tactus/error.hpp>

#include "lib/text/text.hpp"

namespace tactus {

/// Every stored format is at version 1. Call this before reading the rest of a file, whose keys a later
/// version may have changed.
inline void check_version(double version) {
  if (version == 1) return;
  throw Error("the file is of version " + number_text(version) + ", and this Tactus reads version 1");
}

}  // namespace tactus
