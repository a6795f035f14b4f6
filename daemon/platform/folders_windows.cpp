#include "daemon/platform/folders.hpp"
#include "lib/platform/files_windows.hpp"
#include "lib/platform/path.hpp"

namespace tactus::platform {
namespace {

namespace fs = std::filesystem;

/// A relative path would move with the working folder.
fs::path user_folder(const wchar_t* variable) {
  const fs::path folder =
      filled_text([&](wchar_t* value, DWORD room) { return GetEnvironmentVariableW(variable, value, room); });
  return folder.is_absolute() || is_share(folder) ? folder / "Tactus" : fs::path();
}

}  // namespace

fs::path user_home_folder() { return user_folder(L"USERPROFILE").parent_path(); }
fs::path user_settings_folder() { return user_folder(L"APPDATA"); }
fs::path user_cache_folder() { return user_folder(L"LOCALAPPDATA"); }

}  // namespace tactus::platform
