#pragma once

#include <filesystem>
#include <set>

#include "daemon/recognition/marks.hpp"
#include "lib/platform/disk.hpp"

namespace tactus {

/// The prints of one library's songs, each in a file of its own. One that is damaged, or was made from other
/// audio, counts as missing. Thread-safe.
class PrintCache {
 public:
  /// With an empty folder, it keeps nothing.
  explicit PrintCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// These are empty if it is missing.
  recognition::Marks marks_of(const std::filesystem::path& song, platform::DiskVersion version) const;
  recognition::PackedRows rows_of(const std::filesystem::path& song, platform::DiskVersion version) const;

  /// Throws `Error`.
  void keep(const std::filesystem::path& song, platform::DiskVersion version, const recognition::Marks& marks,
            const recognition::PackedRows& rows) const;
  void keep_only(const std::set<std::filesystem::path>& songs) const;

 private:
  std::filesystem::path entry_of(const std::filesystem::path& song) const;
  std::vector<std::uint8_t> part_of(const std::filesystem::path& song, platform::DiskVersion version,
                                    int part) const;

  std::filesystem::path folder_;
};

/// Names a file or a folder in the cache.
std::string cache_name_of(const std::filesystem::path& path);

}  // namespace tactus
