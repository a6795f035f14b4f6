#pragma once

#include "lib/import/archive.hpp"
#include "lib/platform/held_file.hpp"

namespace tactus {

/// An archive's entry as a temporary file, whose name is removed already. Throws `Error`.
platform::SharedFile unpack_file(const importing::Archive& archive, const importing::Archive::Entry& entry);

}  // namespace tactus
