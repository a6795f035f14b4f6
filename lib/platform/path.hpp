#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tactus::platform {

/// On Windows a path made from a plain string may be read in the system's code page.
inline std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

}  // namespace tactus::platform
