#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <charconv>
#include <cstring>
#include <fstream>
#include <sstream>

#include "daemon/platform/users.hpp"

namespace tactus::platform {
namespace {

namespace fs = std::filesystem;

/// The kernel's tables give an address as 32-bit words in hex, each in the machine's own byte order.
proto::Endpoint endpoint_in(std::string_view text) {
  const std::size_t words = text.find(':') / 8;
  proto::Endpoint endpoint{proto::Host::v4(0, 0, 0, 0)};
  if (words != 1 && words != 4) return endpoint;
  for (std::size_t i = 0; i < words; ++i) {
    std::uint32_t word = 0;
    std::from_chars(&text[8 * i], &text[8 * i + 8], word, 16);
    std::memcpy(&endpoint.host.bytes[4 * (4 - words + i)], &word, sizeof word);
  }
  std::from_chars(text.data() + 8 * words + 1, text.data() + text.size(), endpoint.port, 16);
  return endpoint;
}

std::vector<gid_t> groups_of(UserId user) {
  passwd entry{};
  passwd* found = nullptr;
  std::vector<char> room(16'384);
  if (getpwuid_r(user, &entry, room.data(), room.size(), &found) != 0 || !found) return {};
  int count = 1024;
  std::vector<gid_t> groups(count);
  groups.resize(getgrouplist(entry.pw_name, entry.pw_gid, groups.data(), &count) < 0 ? 0 : count);
  return groups;
}

/// `right` is as the mode gives it to others.
bool has_right(std::optional<UserId> user, const std::vector<gid_t>& groups, const fs::path& path,
               mode_t right) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return false;
  if (user == file.st_uid) return (file.st_mode >> 6 & right) != 0;
  // An access list can deny what the mode seems to allow.
  if (getxattr(path.c_str(), "system.posix_acl_access", nullptr, 0) > 0) return false;
  const bool as_group = (file.st_mode >> 3 & right) != 0;
  // A process need not have the groups that are listed for its user, nor only those.
  return as_group && (std::ranges::count(groups, file.st_gid) > 0 || (file.st_mode & right) != 0);
}

}  // namespace

std::optional<UserId> user_at(const proto::Endpoint& sender, std::uint16_t port) {
  const std::string table = sender.stream == 0 ? "/proc/net/udp" : "/proc/net/tcp";
  std::optional<UserId> owner;
  for (const char* family : {"", "6"}) {
    std::ifstream rows(table + family);
    for (std::string row; std::getline(rows, row);) {
      std::array<std::string, 7> fields;
      UserId user = 0;
      std::istringstream words(row);
      for (std::string& field : fields) words >> field;
      if (!(words >> user)) continue;
      const proto::Endpoint local = endpoint_in(fields[1]);
      if (local.host != sender.host || local.port != sender.port || endpoint_in(fields[2]).port != port)
        continue;
      // A connection that is closing has lost its owner, and is listed as root's.
      constexpr std::string_view established = "01";
      if (fields[3] != established || owner.value_or(user) != user) return std::nullopt;
      owner = user;
    }
  }
  return owner;
}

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
