#include "lib/platform/files_windows.hpp"
// It needs the types of windows.h.
#include <winioctl.h>

#include <random>
#include <stdexcept>
#include <vector>

#include "lib/platform/path.hpp"
#include "tests/support/scratch.hpp"

namespace tactus::test {
namespace {

namespace fs = std::filesystem;
using platform::system_path;

void remove_tree(const platform::FolderEntry& entry) {
  if (entry.is_subfolder) {
    platform::list_folder(entry.path, [](const platform::FolderEntry& inner) {
      remove_tree(inner);
      return true;
    });
  }
  if (!RemoveDirectoryW(system_path(entry.path).c_str())) platform::remove_file(entry.path);
}

/// The link to a folder that any user may make.
void make_junction(const fs::path& link, const fs::path& target) {
  const std::wstring way = LR"(\??\)" + platform::absolute_path(target).native();
  const auto bytes = static_cast<WORD>(2 * way.size());
  // The tag, the length of the rest, and the place and length of the way and of a name to show, which is
  // empty.
  std::vector<WORD> point{LOWORD(IO_REPARSE_TAG_MOUNT_POINT),
                          HIWORD(IO_REPARSE_TAG_MOUNT_POINT),
                          static_cast<WORD>(bytes + 12),
                          0,
                          0,
                          bytes,
                          static_cast<WORD>(bytes + 2),
                          0};
  point.insert(point.end(), way.begin(), way.end());
  point.resize(point.size() + 2);
  platform::make_folders(link);
  DWORD ignored = 0;
  DeviceIoControl(platform::open_existing(link, GENERIC_WRITE).get(), FSCTL_SET_REPARSE_POINT, point.data(),
                  static_cast<DWORD>(2 * point.size()), nullptr, 0, &ignored, nullptr);
}

}  // namespace

// No code page holds all of this name, so any test fails that opens a file by one.
Scratch::Scratch()
    : folder_(fs::temp_directory_path() /
              (L"tactus-\u00e9\u697d\uc0c8-" + std::to_wstring(std::random_device{}()))) {
  if (!CreateDirectoryW(folder_.c_str(), nullptr)) throw std::runtime_error("cannot make " + path());
}

Scratch::~Scratch() { remove_tree({folder_, true}); }

bool Scratch::link(const std::string& name, const std::string& target) const {
  const fs::path link = platform::path_from_utf8(path(name));
  const fs::path end = platform::path_from_utf8(target);
  if (platform::facts_of(end).is_folder()) {
    make_junction(link, end);
  } else {
    constexpr DWORD in_developer_mode = 2;
    CreateSymbolicLinkW(link.c_str(), end.c_str(), in_developer_mode);
  }
  return platform::same_file(link, end);
}

}  // namespace tactus::test
