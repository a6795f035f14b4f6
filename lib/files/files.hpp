// Whole files, in and out.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>
#include <utility>

#include "lib/platform/disk.hpp"
#include "lib/platform/held_file.hpp"

namespace tactus {

/// For a message.
std::string printable_path(const std::filesystem::path& path);

/// As `real_path` is, or will be once the file and its folders are made.
std::filesystem::path planned_path(const std::filesystem::path& path);

/// Throws `Error` for what is missing, unreadable, no plain file or too large. The message has only the
/// cause.
std::string read_file(const std::filesystem::path& path, std::size_t most_mebibytes);
std::string read_file(const platform::HeldFile& file, std::size_t most_mebibytes);

/// It can seek, and only reads.
std::unique_ptr<std::streambuf> stream_of(platform::SharedFile file);

/// Makes `contents` all that the file holds. False on a fault.
bool write_bytes(const std::filesystem::path& path, std::string_view contents);

/// Removes whatever still has this name when it goes, however that came about.
struct Draft {
  explicit Draft(std::filesystem::path name) : path(std::move(name)) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { platform::remove_file(path); }

  std::filesystem::path path;
};

/// Has `write` fill a file beside `path`, which then takes its place and its permissions: a failure leaves
/// what was there. A link stays, and leads to the new file. For a device or a pipe, `write` is given `path`
/// itself. Throws `Error`, naming `path`.
void replace_file(const std::filesystem::path& path,
                  const std::function<bool(const std::filesystem::path&)>& write);
void replace_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace tactus
