#include <libproc.h>
#include <sys/acl.h>
#include <sys/proc_info.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <vector>

#include "daemon/platform/access_list.hpp"
#include "daemon/platform/users.hpp"
#include "lib/platform/address.hpp"

namespace tactus::platform {
namespace {

/// `fill` is one of libproc's lists: it gives the bytes that it wrote or, with no room, those that it needs.
template <class Item, class Fill>
std::vector<Item> listed(const Fill& fill) {
  std::vector<Item> items(std::max(fill(nullptr, 0), 0) / sizeof(Item));
  if (items.empty()) return items;
  items.resize(std::max(fill(items.data(), static_cast<int>(items.size() * sizeof(Item))), 0) / sizeof(Item));
  return items;
}

bool is_connection(const socket_info& socket, const proto::Endpoint& sender, std::uint16_t port) {
  const bool tcp = sender.stream != 0;
  if (socket.soi_kind != (tcp ? SOCKINFO_TCP : SOCKINFO_IN)) return false;
  if (tcp ? socket.soi_proto.pri_tcp.tcpsi_state != TSI_S_ESTABLISHED : socket.soi_protocol != IPPROTO_UDP)
    return false;
  const in_sockinfo& ends = tcp ? socket.soi_proto.pri_tcp.tcpsi_ini : socket.soi_proto.pri_in;
  const proto::Host host = (ends.insi_vflag & INI_IPV4) != 0 ? host_of(ends.insi_laddr.ina_46.i46a_addr4)
                                                             : host_of(ends.insi_laddr.ina_6);
  return host == sender.host && ends.insi_lport == htons(sender.port) && ends.insi_fport == htons(port);
}

bool has_connection(pid_t process, const proto::Endpoint& sender, std::uint16_t port) {
  const auto handles = listed<proc_fdinfo>(
      [&](void* room, int bytes) { return proc_pidinfo(process, PROC_PIDLISTFDS, 0, room, bytes); });
  return std::ranges::any_of(handles, [&](const proc_fdinfo& handle) {
    socket_fdinfo socket{};
    return handle.proc_fdtype == PROX_FDTYPE_SOCKET &&
           proc_pidfdinfo(process, handle.proc_fd, PROC_PIDFDSOCKETINFO, &socket, sizeof socket) > 0 &&
           is_connection(socket.psi, sender, port);
  });
}

/// A program that took on this user's rights may hold a socket of whoever started it.
bool was_started_by(pid_t process, uid_t user) {
  proc_bsdshortinfo info{};
  return proc_pidinfo(process, PROC_PIDT_SHORTBSDINFO, 0, &info, sizeof info) > 0 && info.pbsi_ruid == user &&
         (info.pbsi_flags & PROC_FLAG_PSUGID) == 0;
}

}  // namespace

// macOS shows a user only the sockets of their own processes. Every other sender is nobody, and has least.
std::optional<UserId> user_at(const proto::Endpoint& sender, std::uint16_t port) {
  const uid_t user = geteuid();
  for (const pid_t process : listed<pid_t>(
           [&](void* room, int bytes) { return proc_listpids(PROC_UID_ONLY, user, room, bytes); })) {
    if (has_connection(process, sender, port) && was_started_by(process, user)) return user;
  }
  return std::nullopt;
}

// A list only adds to the mode, but for its denials. Every home folder has one, of deleting.
bool access_list_may_deny(const std::filesystem::path& path) {
  const std::unique_ptr<_acl, int (*)(void*)> list(acl_get_file(path.c_str(), ACL_TYPE_EXTENDED), acl_free);
  if (!list) return errno != ENOENT;
  acl_entry_t entry = nullptr;
  for (int which = ACL_FIRST_ENTRY; acl_get_entry(list.get(), which, &entry) == 0; which = ACL_NEXT_ENTRY) {
    acl_tag_t kind = ACL_UNDEFINED_TAG;
    acl_permset_mask_t rights = 0;
    if (acl_get_tag_type(entry, &kind) != 0 || acl_get_permset_mask_np(entry, &rights) != 0) return true;
    if (kind == ACL_EXTENDED_DENY && (rights & (ACL_READ_DATA | ACL_SEARCH)) != 0) return true;
  }
  return false;
}

}  // namespace tactus::platform
