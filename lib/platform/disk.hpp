// Files and folders by name. These take the place of std::filesystem's operations, which on Windows stop at
// 260 characters, and with MinGW follow no link, break a share's path and give times in whole seconds.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <system_error>

namespace tactus::platform {

/// Changes when the file is written.
struct DiskVersion {
  std::int64_t bytes = 0;
  std::uint64_t written = 0;  ///< In the system's own units, so it is only to be compared.
  friend bool operator==(DiskVersion, DiskVersion) = default;
};

struct FileFacts {
  /// A `stream` is a pipe, or a device that stores nothing.
  enum class Kind : std::uint8_t { unknown, missing, file, folder, stream, other };

  Kind kind = Kind::unknown;
  std::error_code fault;  ///< Why it is unknown or missing.
  bool read_only = false;
  DiskVersion version;

  bool exists() const { return !fault; }
  bool is_file() const { return kind == Kind::file; }
  bool is_folder() const { return kind == Kind::folder; }
};

inline std::string why_not_file(const FileFacts& facts) {
  if (facts.fault) return facts.fault.message();
  return facts.is_folder() ? "not a file, but a folder" : "not a file";
}

/// Of what a link leads to.
FileFacts facts_of(const std::filesystem::path& path);
/// Absolute, with every link and `..` followed. Empty if nothing is there.
std::filesystem::path real_path(const std::filesystem::path& path);
/// Where to put a file so that `path` leads to it and, if it is a link, stays one.
std::filesystem::path end_of_links(const std::filesystem::path& path);
/// Whether both are there, and are one file.
bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);

struct FolderEntry {
  std::filesystem::path path;
  bool is_subfolder = false;  ///< A link to a folder is none.
};

/// Gives `visit` each entry, in no order, until it returns false.
std::error_code list_folder(const std::filesystem::path& folder,
                            const std::function<bool(const FolderEntry&)>& visit);

/// With those that lead to it. A fault shows when a file is made there.
void make_folders(const std::filesystem::path& folder);
/// Whoever has it open can go on reading it.
void remove_file(const std::filesystem::path& path);
/// Gives `draft` the name of `target`, which is beside it, and the permissions of a file that is there.
std::error_code move_over(const std::filesystem::path& draft, const std::filesystem::path& target);

}  // namespace tactus::platform
