// A zip archive, of which only the list and the entries that are asked for are read.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>
#include <vector>

#include "lib/import/zip_format.hpp"

namespace tactus::importing {

/// Not thread-safe. Everything here throws `Error`, with only the cause.
class Archive {
 public:
  static constexpr std::size_t max_entries = 65'535;
  static constexpr std::size_t max_list_bytes = std::size_t{16} << 20;
  static constexpr std::size_t max_entry_bytes = std::size_t{512} << 20;  ///< Unpacked.

  struct Entry {
    std::string name;  ///< UTF-8, with forward slashes. It may lead anywhere, so it is never used as a path.
    std::uint64_t index;
    std::uint64_t size;  ///< Unpacked, as it claims. No more than that is ever given.
    std::uint32_t checksum;
  };

  explicit Archive(std::unique_ptr<std::streambuf> file);

  /// Its files, without what macOS adds.
  const std::vector<Entry>& entries() const { return entries_; }
  /// As `find_media` finds a file on disk. `folder` is empty or ends in a slash. Null if there is none.
  const Entry* find(std::string_view folder, std::string_view name) const;

  /// It cannot seek, throws as it reads, and must not outlive the archive.
  std::unique_ptr<std::streambuf> open(const Entry& entry) const;
  std::string read(const Entry& entry) const;

 private:
  std::unique_ptr<std::streambuf> file_;
  std::vector<ZipRecord> records_;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> by_reading_;  ///< Each way to read each name, in lower case.
};

}  // namespace tactus::importing
