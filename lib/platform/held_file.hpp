#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "lib/platform/disk.hpp"

namespace tactus::platform {

/// A plain file, held open. Others may write, rename and remove it meanwhile, and it stays readable.
/// Thread-safe.
class HeldFile {
 public:
  /// Throws `Error`, with only the cause.
  explicit HeldFile(const std::filesystem::path& path);
  HeldFile(const HeldFile&) = delete;
  HeldFile& operator=(const HeldFile&) = delete;
  ~HeldFile();

  DiskVersion version() const;
  /// Where this very file is, whatever links were swapped since it was opened. Empty if that is not known.
  std::filesystem::path real_path() const;
  /// How many bytes it read, which is fewer at the end of the file or on a fault.
  std::int64_t read(std::int64_t offset, std::span<char> bytes) const;

 private:
#ifdef _WIN32
  void* handle_;
#else
  int handle_;
#endif
};

using SharedFile = std::shared_ptr<const HeldFile>;

inline SharedFile share_file(const std::filesystem::path& path) {
  return std::make_shared<const HeldFile>(path);
}

}  // namespace tactus::platform
