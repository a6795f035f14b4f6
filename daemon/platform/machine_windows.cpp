#include "lib/platform/address.hpp"
// This one needs the types of the one above.
#include <iphlpapi.h>

#include <array>
#include <cstring>

#include "daemon/platform/machine.hpp"

namespace tactus::platform {

std::string machine_name() {
  std::array<char, 256> name{};
  auto size = static_cast<DWORD>(name.size());
  return GetComputerNameExA(ComputerNameDnsHostname, name.data(), &size) ? name.data() : "localhost";
}

std::vector<proto::Host> machine_addresses() {
  constexpr ULONG left_out = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
  std::vector<IP_ADAPTER_ADDRESSES> room;
  ULONG bytes = 16 << 10;
  ULONG fault = ERROR_BUFFER_OVERFLOW;
  while (fault == ERROR_BUFFER_OVERFLOW) {
    room.resize(bytes / sizeof(IP_ADAPTER_ADDRESSES) + 1);
    fault = GetAdaptersAddresses(AF_INET, left_out, nullptr, room.data(), &bytes);
  }
  std::vector<proto::Host> hosts;
  for (const auto* adapter = fault == NO_ERROR ? room.data() : nullptr; adapter; adapter = adapter->Next) {
    if (adapter->OperStatus != IfOperStatusUp) continue;
    for (const auto* item = adapter->FirstUnicastAddress; item; item = item->Next) {
      sockaddr_in address{};
      std::memcpy(&address, item->Address.lpSockaddr, sizeof address);
      const proto::Host host = host_of(address.sin_addr);
      if (!host.is_loopback()) hosts.push_back(host);
    }
  }
  return hosts;
}

}  // namespace tactus::platform
