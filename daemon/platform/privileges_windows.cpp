#include <windows.h>
// It needs the types of windows.h.
#include <avrt.h>

#include <thread>

#include "daemon/platform/privileges.hpp"
#include "lib/platform/files_windows.hpp"
#include "lib/platform/path.hpp"

namespace tactus::platform {

bool may_take_realtime_priority() {
  bool granted = false;
  std::thread([&granted] {
    DWORD index = 0;
    const HANDLE task = AvSetMmThreadCharacteristicsW(L"Pro Audio", &index);
    granted = task != nullptr;
    if (granted) AvRevertMmThreadCharacteristics(task);
  }).join();
  return granted;
}

bool may_create(const std::filesystem::path& file) {
  std::filesystem::path folder = absolute_path(file).parent_path();
  DWORD right = FILE_ADD_FILE;
  for (; folder.has_relative_path() && facts_of(folder).kind == FileFacts::Kind::missing;
       right = FILE_ADD_SUBDIRECTORY)
    folder = folder.parent_path();
  return facts_of(folder).is_folder() && open_existing(folder, right);
}

}  // namespace tactus::platform
