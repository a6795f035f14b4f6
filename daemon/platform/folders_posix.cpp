#include <cstdlib>

#include "daemon/platform/folders.hpp"

namespace tactus::platform {
namespace {

namespace fs = std::filesystem;

#ifdef __APPLE__
constexpr const char* settings_in_home = "Library/Application Support";
constexpr const char* caches_in_home = "Library/Caches";
#else
constexpr const char* settings_in_home = ".config";
constexpr const char* caches_in_home = ".cache";
#endif

/// The XDG rules call a relative path invalid: it would move with the working folder.
fs::path folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value && fs::path(value).is_absolute() ? value : "";
}

fs::path user_folder(const char* variable, const char* in_home) {
  if (const fs::path chosen = folder_in(variable); !chosen.empty()) return chosen / "tactus";
  const fs::path home = folder_in("HOME");
  return home.empty() ? home : home / in_home / "tactus";
}

}  // namespace

fs::path user_home_folder() { return folder_in("HOME"); }
fs::path user_settings_folder() { return user_folder("XDG_CONFIG_HOME", settings_in_home); }
fs::path user_cache_folder() { return user_folder("XDG_CACHE_HOME", caches_in_home); }

}  // namespace tactus::platform
