// What the system lets this user do.
#pragma once

#include <filesystem>

namespace tactus::platform {

/// Found by trying it on a thread of its own.
bool may_take_realtime_priority();
/// Whether `file` can be written, if need be by making the folders that lead to it.
bool may_create(const std::filesystem::path& file);

}  // namespace tactus::platform
