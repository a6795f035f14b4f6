// Whole files, in and out.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace tactus {

/// Throws `Error` for what is missing, unreadable, no plain file or too large. The message has only the
/// cause.
std::string read_file(const std::filesystem::path& path, std::size_t most_mebibytes);

/// Has `write` fill a file beside `path`, which then takes its place: a failure leaves what was there.
/// Throws `Error`, naming `path`.
void replace_file(const std::filesystem::path& path,
                  const std::function<bool(const std::filesystem::path&)>& write);
void replace_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace tactus
