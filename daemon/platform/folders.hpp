// Where this user's files for Tactus belong. A folder may not exist yet, and is empty if there is no home.
#pragma once

#include <filesystem>

namespace tactus::platform {

std::filesystem::path user_home_folder();
std::filesystem::path user_settings_folder();
std::filesystem::path user_cache_folder();

}  // namespace tactus::platform
