#include "lib/platform/path.hpp"

namespace tactus::platform {

namespace fs = std::filesystem;

fs::path path_from_utf8(std::string_view text) { return text; }
std::string utf8_of(const fs::path& path) { return path.native(); }

fs::path absolute_path(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored);
}

fs::path path_in(const fs::path& folder, const fs::path& name) { return folder / name; }
fs::path system_path(const fs::path& path) { return path; }

bool is_share(const fs::path& /*path*/) { return false; }
bool on_same_drive(const fs::path& /*one*/, const fs::path& /*other*/) { return true; }
bool same_name(const fs::path& one, const fs::path& other) { return one == other; }

}  // namespace tactus::platform
