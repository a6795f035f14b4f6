#include "daemon/songs/media_folders.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/time/text.hpp"

namespace tactus {

namespace fs = std::filesystem;

bool MediaFolders::holds(const fs::path& path) const {
  std::error_code fault;
  const fs::path real = fs::canonical(path, fault);
  return !fault && std::ranges::any_of(folders_, [&](const fs::path& folder) {
    const fs::path root = fs::canonical(folder, fault);
    return !fault && std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
  });
}

fs::path MediaFolders::locate(const fs::path& name, bool remote) const {
  std::error_code fault;
  if (!remote && fs::exists(name, fault)) return name;
  for (const fs::path& folder : folders_) {
    if (holds(folder / name)) return folder / name;
  }
  if (!remote) return name;
  throw Error(folders_.empty() ? "this daemon loads nothing for other machines: it has no media folders set"
                               : in_quotes(name.string()) + " is not in the daemon's media folders");
}

}  // namespace tactus
