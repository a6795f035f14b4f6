// Only an administrator may look into another user's processes, so all other users count as one, who may read
// what every user may.
#include <ws2tcpip.h>
// They need the types of ws2tcpip.h.
#include <iphlpapi.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <random>
#include <span>
#include <vector>

#include "daemon/platform/users.hpp"
#include "lib/platform/address.hpp"
#include "lib/platform/files_windows.hpp"
#include "lib/platform/path.hpp"

namespace tactus::platform {
namespace {

namespace fs = std::filesystem;

constexpr UserId own_user = 0;
constexpr UserId other_user = 1;

/// For a call that fills a buffer, or else fails and says what room it needs. Empty on a fault.
template <class Fill>
std::vector<std::byte> filled_bytes(Fill fill) {
  std::vector<std::byte> bytes;
  for (DWORD size = 0; !fill(bytes.data(), size); bytes.resize(size)) {
    if (size <= bytes.size()) return {};
  }
  return bytes;
}

std::vector<std::byte> token_user_of(HANDLE process) {
  HANDLE opened = nullptr;
  if (!process || !OpenProcessToken(process, TOKEN_QUERY, &opened)) return {};
  const OwnedHandle token(opened);
  return filled_bytes([&](void* user, DWORD& size) {
    return GetTokenInformation(token.get(), TokenUser, user, size, &size);
  });
}

UserId user_of(DWORD process_id) {
  const OwnedHandle process(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, process_id));
  const std::vector<std::byte> theirs = token_user_of(process.get());
  const std::vector<std::byte> ours = token_user_of(GetCurrentProcess());
  const auto sid_in = [](const auto& user) {
    return reinterpret_cast<const TOKEN_USER*>(user.data())->User.Sid;
  };
  return !theirs.empty() && !ours.empty() && EqualSid(sid_in(theirs), sid_in(ours)) ? own_user : other_user;
}

/// A row of the system's tables.
struct Socket {
  proto::Endpoint local;
  std::uint16_t connected_to = 0;  ///< A port; 0 for UDP, and for a connection that is not established.
  DWORD process_id = 0;
};

std::uint16_t port_in(DWORD field) { return ntohs(static_cast<u_short>(field)); }

template <class Row>
Socket socket_in(const Row& row) {
  Socket socket{.local = {.port = port_in(row.dwLocalPort)}, .process_id = row.dwOwningPid};
  if constexpr (requires { row.dwLocalAddr; }) {
    in_addr address{};
    address.s_addr = row.dwLocalAddr;
    socket.local.host = host_of(address);
  } else {
    std::ranges::copy(row.ucLocalAddr, socket.local.host.bytes.begin());
  }
  if constexpr (requires { row.dwState; }) {
    if (row.dwState == MIB_TCP_STATE_ESTAB) socket.connected_to = port_in(row.dwRemotePort);
  }
  return socket;
}

template <class Table, class Get, class Class>
void add_sockets(std::vector<Socket>& sockets, Get get, ULONG family, Class with_owners) {
  const std::vector<std::byte> bytes = filled_bytes(
      [&](void* table, DWORD& size) { return get(table, &size, FALSE, family, with_owners, 0) == NO_ERROR; });
  if (bytes.empty()) return;
  const auto* table = reinterpret_cast<const Table*>(bytes.data());
  for (const auto& row : std::span(&table->table[0], table->dwNumEntries)) sockets.push_back(socket_in(row));
}

std::vector<Socket> connections_at(const proto::Endpoint& sender, std::uint16_t port) {
  std::vector<Socket> sockets;
  add_sockets<MIB_TCPTABLE_OWNER_PID>(sockets, GetExtendedTcpTable, AF_INET, TCP_TABLE_OWNER_PID_ALL);
  add_sockets<MIB_TCP6TABLE_OWNER_PID>(sockets, GetExtendedTcpTable, AF_INET6, TCP_TABLE_OWNER_PID_ALL);
  std::erase_if(sockets, [&](const Socket& socket) {
    return socket.local.host != sender.host || socket.local.port != sender.port ||
           socket.connected_to != port;
  });
  return sockets;
}

/// Windows lets a second user bind a port that is in use, unless its socket has SO_EXCLUSIVEADDRUSE on every
/// address. No table shows that, so it is tried: for IPv4, on a loopback address that nobody can have
/// guessed.
bool is_exclusive(proto::Endpoint sender) {
  const bool v4 = sender.host.is_v4();
  if (v4) {
    std::random_device random;
    const auto any = [&] { return static_cast<std::uint8_t>(1 + random() % 254); };
    sender.host = proto::Host::v4(127, any(), any(), any());
  }
  SocketAddress address(sender, v4);
  const SOCKET trial = socket(v4 ? AF_INET : AF_INET6, SOCK_DGRAM, IPPROTO_UDP);
  const int fault = bind(trial, address.get(), address.size) == 0 ? 0 : WSAGetLastError();
  closesocket(trial);
  return fault == WSAEACCES || (v4 && fault == WSAEADDRINUSE);
}

/// The tables do not say where a UDP socket sends to.
std::vector<Socket> udp_sockets_at(const proto::Endpoint& sender) {
  std::vector<Socket> sockets;
  if (!is_exclusive(sender)) return sockets;
  add_sockets<MIB_UDPTABLE_OWNER_PID>(sockets, GetExtendedUdpTable, AF_INET, UDP_TABLE_OWNER_PID);
  add_sockets<MIB_UDP6TABLE_OWNER_PID>(sockets, GetExtendedUdpTable, AF_INET6, UDP_TABLE_OWNER_PID);
  std::erase_if(sockets, [&](const Socket& socket) { return socket.local.port != sender.port; });
  return sockets;
}

bool is_every_user(PSID group) {
  return std::ranges::any_of(
      std::array{WinWorldSid, WinAuthenticatedUserSid, WinBuiltinUsersSid, WinInteractiveSid},
      [&](WELL_KNOWN_SID_TYPE type) { return IsWellKnownSid(group, type); });
}

/// The system goes by the first entry that speaks of a right. One that denies it may mean any user.
bool lets_every_user_read(PACL list) {
  void* entry = nullptr;
  for (DWORD index = 0; GetAce(list, index, &entry); ++index) {
    auto& rule = *static_cast<ACCESS_ALLOWED_ACE*>(entry);
    if ((rule.Header.AceFlags & INHERIT_ONLY_ACE) != 0 || (rule.Mask & FILE_READ_DATA) == 0) continue;
    if (rule.Header.AceType != ACCESS_ALLOWED_ACE_TYPE) return false;
    if (is_every_user(&rule.SidStart)) return true;
  }
  return false;
}

/// A server would be asked in the daemon's name.
bool is_on_network(const fs::path& path) {
  const fs::path full = absolute_path(path);
  return is_share(full) || GetDriveTypeW(full.root_path().c_str()) == DRIVE_REMOTE;
}

}  // namespace

std::optional<UserId> user_at(const proto::Endpoint& sender, std::uint16_t port) {
  start_sockets();
  std::optional<UserId> owner;
  for (const Socket& socket : sender.stream == 0 ? udp_sockets_at(sender) : connections_at(sender, port)) {
    const UserId user = user_of(socket.process_id);
    if (socket.process_id == 0 || owner.value_or(user) != user) return std::nullopt;
    owner = user;
  }
  return owner;
}

bool is_trusted_user(UserId user) { return user == own_user; }

// Every user may pass through any folder, so only the last step counts.
bool may_read(std::optional<UserId> /*user*/, const fs::path& path) {
  const OwnedHandle file = is_on_network(path) ? nullptr : open_existing(path, READ_CONTROL);
  BY_HANDLE_FILE_INFORMATION info{};
  if (!file || is_on_network(real_path_of_handle(file.get())) ||
      !GetFileInformationByHandle(file.get(), &info) ||
      (info.dwFileAttributes & FILE_ATTRIBUTE_ENCRYPTED) != 0)
    return false;
  std::vector<std::byte> security = filled_bytes([&](void* descriptor, DWORD& size) {
    return GetKernelObjectSecurity(file.get(), DACL_SECURITY_INFORMATION, descriptor, size, &size);
  });
  BOOL present = FALSE;
  BOOL by_default = FALSE;
  PACL list = nullptr;
  if (security.empty() || !GetSecurityDescriptorDacl(security.data(), &present, &list, &by_default))
    return false;
  // With no list, as on a memory stick, nothing is denied.
  return !present || !list || lets_every_user_read(list);
}

}  // namespace tactus::platform
