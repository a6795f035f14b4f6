#include <sys/xattr.h>

#include <charconv>
#include <cstring>
#include <fstream>
#include <sstream>

#include "daemon/platform/access_list.hpp"
#include "daemon/platform/users.hpp"

namespace tactus::platform {
namespace {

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

// A list shares its rights with the group's in the mode, so any list may give less than the mode shows.
bool access_list_may_deny(const std::filesystem::path& path) {
  return getxattr(path.c_str(), "system.posix_acl_access", nullptr, 0) > 0;
}

}  // namespace tactus::platform
