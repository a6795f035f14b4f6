// What a start by a double click needs. Only Windows has these.
#pragma once

#include <filesystem>
#include <string>

namespace tactus::platform {

/// Whether the program's window was made for it alone, and so closes when it ends.
bool has_own_window();
/// Empty if the user has none.
std::filesystem::path user_music_folder();
/// Opens the page in the user's browser, and does not wait for that.
void show_in_browser(const std::string& url);

}  // namespace tactus::platform
