// Paths as names: nothing here looks at a disk. On Windows the standard library reads a plain string in the
// system's code page or throws for what is not UTF-8, and MinGW's does not know shares, so use these.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tactus::platform {

/// Takes any bytes. Those that are not UTF-8 name a file only on a system whose names are bytes.
std::filesystem::path path_from_utf8(std::string_view text);
/// What `path_from_utf8` makes this path from. For a file with a malformed name, that is not valid UTF-8.
std::string utf8_of(const std::filesystem::path& path);

/// Empty if it cannot be made.
std::filesystem::path absolute_path(const std::filesystem::path& path);
/// What `name` means to a program that works in `folder`.
std::filesystem::path path_in(const std::filesystem::path& folder, const std::filesystem::path& name);
/// For a stream or a library to open, whatever its length. It is not for showing, or for any other use.
std::filesystem::path system_path(const std::filesystem::path& path);

/// Whether it starts as `\\server\share` does. To look at such a path is to log in to that server.
bool is_share(const std::filesystem::path& path);
/// Whether they are on one drive or share, as all paths are on a system that has neither.
bool on_same_drive(const std::filesystem::path& one, const std::filesystem::path& other);
/// Whether they differ only in what the system does not mind, which on Windows is case.
bool same_name(const std::filesystem::path& one, const std::filesystem::path& other);

}  // namespace tactus::platform
