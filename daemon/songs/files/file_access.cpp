#include "daemon/songs/files/file_access.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "daemon/platform/users.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/text.hpp"

namespace tactus {

namespace fs = std::filesystem;

Rights rights_of(const Peer& sender, std::uint16_t port) {
  if (sender.is_daemon) return {};
  if (!sender.endpoint.host.is_loopback()) return {Rights::Kind::none};
  const auto user = platform::user_at(sender.endpoint, port);
  return user && platform::is_trusted_user(*user) ? Rights{} : Rights{Rights::Kind::as_user, user};
}

bool FileAccess::is_media(const fs::path& path) const {
  return std::ranges::any_of(folders_, [&](const fs::path& folder) {
    const fs::path root = platform::real_path(folder);
    // No other drive or share is so much as looked at.
    if (root.empty() || (!platform::on_same_drive(path, folder) && !platform::on_same_drive(path, root)))
      return false;
    const fs::path real = platform::real_path(path);
    return std::mismatch(root.begin(), root.end(), real.begin(), real.end(), platform::same_name).first ==
           root.end();
  });
}

bool FileAccess::may_open(const fs::path& path) const {
  return rights_.kind == Rights::Kind::all || is_media(path) ||
         (rights_.kind == Rights::Kind::as_user && platform::may_read(rights_.user, path));
}

fs::path FileAccess::locate(std::string_view name) const {
  fs::path path = platform::path_from_utf8(name);
  if (rights_.kind != Rights::Kind::none && may_open(path) && platform::facts_of(path).exists()) return path;
  for (const fs::path& folder : folders_) {
    if (fs::path media = platform::path_in(folder, path); is_media(media)) return media;
  }
  if (rights_.kind == Rights::Kind::all) return path;
  const std::string refusal = in_quotes(name) + " is not in the daemon's media folders";
  if (rights_.kind == Rights::Kind::none)
    throw Error(folders_.empty() ? "this daemon loads nothing for other machines: it has no media folders set"
                                 : refusal);
  throw Error(refusal + (rights_.user
                             ? ", and is no file that you may read"
                             : ", and is no file that every user may read: load it with tactus ctl"));
}

platform::SharedFile FileAccess::open(const fs::path& path) const {
  platform::SharedFile file = may_open(path) ? platform::share_file(path) : nullptr;
  if (!file || !may_open(file->real_path())) throw Error("it is no longer a file that its sender may read");
  return file;
}

importing::ChartFile FileAccess::open_chart(const fs::path& path) const {
  return importing::ChartFile(path, {[this](const fs::path& file) { return may_open(file); },
                                     [this](const fs::path& file) { return open(file); }});
}

}  // namespace tactus
