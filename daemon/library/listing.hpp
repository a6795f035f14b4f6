// Which files a library is made of.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "lib/platform/disk.hpp"

namespace tactus {

struct LibraryListing {
  static constexpr std::size_t most_songs = 50'000;

  struct SongFile {
    platform::DiskVersion version;
    std::uint64_t charts = 0;  ///< Changes with the charts beside it; 0 if there is none.
  };

  std::map<std::filesystem::path, SongFile> songs;
  std::map<std::filesystem::path, platform::DiskVersion> exports;
  std::vector<std::string> faults;  ///< For each of these, some songs may be missing.
};

/// Each place is a folder, with all below it, or an export of rekordbox's. Hidden files are left out.
LibraryListing list_library(const std::vector<std::filesystem::path>& places);

}  // namespace tactus
