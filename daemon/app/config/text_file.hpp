#pragma once

#include <filesystem>
#include <string>

namespace tactus {

/// The text of a small file in any usual encoding, as UTF-8. Throws `Error`, naming the file.
std::string read_settings_text(const std::filesystem::path& file);

/// The key in a file, without the spaces and line ends around it. Throws `Error`.
std::string read_key_file(const std::filesystem::path& file);

}  // namespace tactus
