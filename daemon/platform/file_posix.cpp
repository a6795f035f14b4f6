#include <fcntl.h>
#include <unistd.h>
#include <tactus/error.hpp>

#include <cerrno>
#include <cstdlib>
#include <string>

#include "daemon/platform/file.hpp"

namespace tactus::platform {

std::filesystem::path make_temporary_file() {
  std::error_code fault;
  std::string path = std::filesystem::temp_directory_path(fault) / "tactus-XXXXXX";
  const int handle = fault ? -1 : mkostemp(path.data(), O_CLOEXEC);
  if (handle < 0) {
    throw Error("cannot make a temporary file: " +
                (fault ? fault.message() : std::generic_category().message(errno)));
  }
  close(handle);
  return path;
}

bool flush_to_disk(const std::filesystem::path& path) {
  const int handle = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (handle < 0) return false;
#ifdef __APPLE__
  // There `fsync` leaves the data in the drive's cache. It is the most that some file systems can do.
  const bool flushed = fcntl(handle, F_FULLFSYNC) == 0 || fsync(handle) == 0;
#else
  const bool flushed = fsync(handle) == 0;
#endif
  return close(handle) == 0 && flushed;
}

}  // namespace tactus::platform
