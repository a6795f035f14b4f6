#pragma once

#include <filesystem>
#include <string_view>

#include "daemon/actions/song_jobs.hpp"
#include "lib/import/chart_file.hpp"

namespace tactus {

/// The rights of whoever sent a command to our `port`: none from another machine, and on this one, those of
/// the user who owns the sending socket. It belongs on a worker.
Rights rights_of(const Peer& sender, std::uint16_t port);

/// Which files a request may open: those in the media folders, and what its rights allow. It belongs on a
/// worker.
class FileAccess {
 public:
  explicit FileAccess(std::vector<std::filesystem::path> media_folders, Rights rights = {})
      : folders_(std::move(media_folders)), rights_(rights) {}

  /// With every link and `..` followed.
  bool may_open(const std::filesystem::path& path) const;
  /// The file that a request means. A relative name is looked for in the working folder, by a request from
  /// this machine, and then in each media folder. Throws `Error` if it may not be opened, without saying what
  /// is there.
  std::filesystem::path locate(std::string_view name) const;
  /// Checks the very file that it opens, whatever links are swapped meanwhile. Throws `Error`, with only the
  /// cause.
  platform::SharedFile open(const std::filesystem::path& path) const;
  /// A chart that looks only at what this allows, and must not outlive it. Throws `Error`, naming the file.
  importing::ChartFile open_chart(const std::filesystem::path& path) const;

  const Rights& rights() const { return rights_; }
  const std::vector<std::filesystem::path>& media_folders() const { return folders_; }
  bool is_media(const std::filesystem::path& path) const;

 private:
  std::vector<std::filesystem::path> folders_;
  Rights rights_;
};

}  // namespace tactus
