#include <tactus/error.hpp>

#include <random>
#include <string>

#include "daemon/platform/file.hpp"
#include "lib/platform/files_windows.hpp"
#include "lib/platform/path.hpp"

namespace tactus::platform {

// Each user has a temporary folder of their own, and a file takes its access list from that.
std::filesystem::path make_temporary_file() {
  std::random_device random;
  std::filesystem::path path =
      filled_text([](wchar_t* folder, DWORD room) { return GetTempPathW(room, folder); });
  path /= "tactus-" + std::to_string(random()) + "-" + std::to_string(random());
  const std::filesystem::path name = system_path(path);
  const HANDLE file =
      CreateFileW(name.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY, nullptr);
  if (file == INVALID_HANDLE_VALUE) throw Error("cannot make a temporary file: " + file_fault().message());
  CloseHandle(file);
  return path;
}

bool flush_to_disk(const std::filesystem::path& path) {
  const OwnedHandle file = open_existing(path, GENERIC_WRITE);
  return file && FlushFileBuffers(file.get());
}

}  // namespace tactus::platform
