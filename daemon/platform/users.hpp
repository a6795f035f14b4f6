// The machine's other users: who is sending, and what they may read. These read files, so they belong on a
// worker.
#pragma once

#include <filesystem>
#include <optional>

#include "proto/endpoint.hpp"

namespace tactus::platform {

using UserId = std::uint32_t;

/// Who owns the socket at `sender`, an address of this machine, that sends to our `port`. Nobody is known for
/// a socket that has closed, or whose port another user could have sent from: one that is not connected or,
/// on Windows, a UDP socket that does not keep its port to itself.
std::optional<UserId> user_at(const proto::Endpoint& sender, std::uint16_t port);
/// Whether that is this process's own user, or one who may read everything.
bool is_trusted_user(UserId user);
/// Whether the user could reach and read that file or folder. With no user: whether every user could.
bool may_read(std::optional<UserId> user, const std::filesystem::path& path);

}  // namespace tactus::platform
