#pragma once

#include <filesystem>

namespace tactus::platform {

/// Whether the file's access list may keep someone from reading or entering it whom its mode lets in.
bool access_list_may_deny(const std::filesystem::path& path);

}  // namespace tactus::platform
