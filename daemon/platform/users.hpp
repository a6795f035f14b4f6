// The machine's other users: who is sending, and what they may read. These read files, so they belong on a
// worker.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "proto/endpoint.hpp"

namespace tactus::platform {

using UserId = std::uint32_t;

/// Who owns the socket at `sender`, an address of this machine, that is connected to our `port`. Nobody is
/// known for a socket that has closed, or that is not connected, since another user may share such a one's
/// port.
std::optional<UserId> user_at(const proto::Endpoint& sender, std::uint16_t port);
/// Whether that is this process's own user, or one who may read everything.
bool is_trusted_user(UserId user);
/// Whether the user could reach and read that file or folder. With no user: whether every user could.
bool may_read(std::optional<UserId> user, const std::filesystem::path& path);

/// Holds on to the file at `path` while `use` runs, so that no link can be swapped between a check and a
/// read. `use` gets the file's real place, and a path that opens that very file. False if there is no such
/// file.
bool with_held_file(
    const std::filesystem::path& path,
    const std::function<void(const std::filesystem::path& real, const std::filesystem::path& held)>& use);

}  // namespace tactus::platform
