#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <unistd.h>

#include <cstring>
#include <memory>

#include "daemon/platform/machine.hpp"
#include "lib/platform/address.hpp"

namespace tactus::platform {

std::string machine_name() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "localhost";
}

std::vector<proto::Host> machine_addresses() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  std::vector<proto::Host> hosts;
  for (const ifaddrs* item = first; item; item = item->ifa_next) {
    if (!item->ifa_addr || item->ifa_addr->sa_family != AF_INET || !(item->ifa_flags & IFF_RUNNING)) continue;
    sockaddr_in address{};
    std::memcpy(&address, item->ifa_addr, sizeof address);
    const proto::Host host = host_of(address.sin_addr);
    if (!host.is_loopback()) hosts.push_back(host);
  }
  return hosts;
}

}  // namespace tactus::platform
