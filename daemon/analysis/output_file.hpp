#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace tactus {

/// Has `write` fill a file beside `path`, which then takes its place: a failure leaves what was there.
/// Throws `Error`, naming `path`.
void replace_file(const std::filesystem::path& path,
                  const std::function<bool(const std::filesystem::path&)>& write);
void replace_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace tactus
