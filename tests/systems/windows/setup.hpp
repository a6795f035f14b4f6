// The Windows that `under_wine` has made.
#pragma once

#include <filesystem>
#include <string>

#include "tests/interop/setup.hpp"

namespace tactus::test {

/// Where the zip is unpacked.
std::filesystem::path package_folder();
/// What `%NAME%` is to a Windows program, as a Linux path.
std::filesystem::path windows_folder(const std::string& name);
/// The name that a Windows user would give a file. Wine's drive Z is the root.
std::string windows_path(const std::string& file);
/// What a command prints. It must succeed.
std::string output_of(const Words& command, const Words& environment = {});

}  // namespace tactus::test
