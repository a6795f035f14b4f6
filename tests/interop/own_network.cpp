#include "tests/interop/own_network.hpp"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <string>

namespace tactus::test {
namespace {

bool write_setting(const char* path, const std::string& text) {
  const int file = open(path, O_WRONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool written = write(file, text.data(), text.size()) == std::ssize(text);
  close(file);
  return written;
}

/// The user keeps their number, by which JACK names its files.
bool unshare_as_user() {
  const auto unchanged = [](unsigned id) { return std::to_string(id) + " " + std::to_string(id) + " 1"; };
  const std::string user = unchanged(geteuid());
  const std::string group = unchanged(getegid());
  return unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 && write_setting("/proc/self/setgroups", "deny") &&
         write_setting("/proc/self/uid_map", user) && write_setting("/proc/self/gid_map", group);
}

bool raise_loopback() {
  const int handle = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (handle < 0) return false;
  ifreq request{};
  std::string_view("lo").copy(request.ifr_name, IFNAMSIZ - 1);
  request.ifr_flags = IFF_UP;
  const bool raised = ioctl(handle, SIOCSIFFLAGS, &request) == 0;
  close(handle);
  return raised;
}

}  // namespace

bool enter_own_network() { return (unshare(CLONE_NEWNET) == 0 || unshare_as_user()) && raise_loopback(); }

}  // namespace tactus::test
