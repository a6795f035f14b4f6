#pragma once

#include <filesystem>
#include <vector>

namespace tactus {

/// The folders that another machine may load songs from.
class MediaFolders {
 public:
  explicit MediaFolders(std::vector<std::filesystem::path> folders) : folders_(std::move(folders)) {}

  /// Whether `path` exists and, with every link and `..` followed, lies in one of the folders.
  bool holds(const std::filesystem::path& path) const;

  /// The file that a request means. A relative name is looked for in each folder, and by a local request
  /// first in the working folder. Throws `Error` if a remote request leads anywhere else, without saying what
  /// is there.
  std::filesystem::path locate(const std::filesystem::path& name, bool remote) const;

  const std::vector<std::filesystem::path>& all() const { return folders_; }

 private:
  std::vector<std::filesystem::path> folders_;
};

}  // namespace tactus
