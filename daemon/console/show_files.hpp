// daemon/console is what the console does with files: the set-up, set lists and charts. All of it reads the
// disk, and so belongs on a worker. It takes a page's request as JSON, and throws `Error` for the page to
// show.
//
// This header says which files may be written, and how.
#pragma once

#include <nlohmann/json.hpp>

#include "daemon/songs/files/file_access.hpp"

namespace tactus::console {

using Json = nlohmann::ordered_json;

/// Where the console may write a chart or a set list: under a media folder, or right in a folder that holds
/// one of the files that the daemon was started with.
class WritablePlaces {
 public:
  WritablePlaces(std::vector<std::filesystem::path> media_folders,
                 std::vector<std::filesystem::path> show_files)
      : media_(std::move(media_folders)), show_files_(std::move(show_files)) {}

  /// With every link followed. Throws `Error`.
  void check(const std::filesystem::path& file) const;

 private:
  FileAccess media_;
  std::vector<std::filesystem::path> show_files_;
};

/// A file as it was at one moment, which can be replaced unless it has changed since.
class SeenFile {
 public:
  /// It may be missing.
  explicit SeenFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  bool exists() const { return bytes_.has_value(); }
  /// As UTF-8 with LF line ends. Empty for a missing file.
  std::string text() const;
  /// A page gives it back to say what it has seen. Empty for a missing file.
  std::string version() const;
  void expect(const std::string& version) const;

  /// In one step, and with the line ends that it had.
  void replace(std::string_view text);
  /// Beside it, under a name that no file has. Gives that name.
  std::filesystem::path keep_copy() const;

 private:
  std::filesystem::path path_;
  std::optional<std::string> bytes_;
};

}  // namespace tactus::console
