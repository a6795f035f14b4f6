#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "daemon/platform/access_list.hpp"
#include "daemon/platform/users.hpp"

namespace tactus::platform {
namespace {

namespace fs = std::filesystem;

// What `getgrouplist` takes.
#ifdef __APPLE__
using ListedGroup = int;
#else
using ListedGroup = gid_t;
#endif

std::vector<gid_t> groups_of(UserId user) {
  passwd entry{};
  passwd* found = nullptr;
  std::vector<char> room(16'384);
  if (getpwuid_r(user, &entry, room.data(), room.size(), &found) != 0 || !found) return {};
  int count = 1024;
  std::vector<ListedGroup> groups(count);
  if (getgrouplist(entry.pw_name, static_cast<ListedGroup>(entry.pw_gid), groups.data(), &count) < 0)
    return {};
  return {groups.begin(), groups.begin() + count};
}

/// `right` is as the mode gives it to others.
bool has_right(std::optional<UserId> user, const std::vector<gid_t>& groups, const fs::path& path,
               mode_t right) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return false;
  if (user == file.st_uid) return (file.st_mode >> 6 & right) != 0;
  if (access_list_may_deny(path)) return false;
  const bool as_group = (file.st_mode >> 3 & right) != 0;
  // A process need not have the groups that are listed for its user, nor only those.
  return as_group && (std::ranges::count(groups, file.st_gid) > 0 || (file.st_mode & right) != 0);
}

}  // namespace

bool is_trusted_user(UserId user) { return user == 0 || user == geteuid(); }

bool may_read(std::optional<UserId> user, const fs::path& path) {
  const std::vector<gid_t> groups = user ? groups_of(*user) : std::vector<gid_t>{};
  std::error_code fault;
  // Each step of the way counts, and so does each folder above where a link leads.
  fs::path way;
  fs::path real;
  for (const fs::path& step : fs::absolute(path, fault)) {
    if (!way.empty() && !has_right(user, groups, real, S_IXOTH)) return false;
    real = fs::canonical(way /= step, fault);
    if (fault) return false;
    for (fs::path above = real; above.has_relative_path();) {
      above = above.parent_path();
      if (!has_right(user, groups, above, S_IXOTH)) return false;
    }
  }
  return !real.empty() && has_right(user, groups, real, S_IROTH);
}

}  // namespace tactus::platform
