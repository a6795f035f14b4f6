#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace tactus {

/// Whether it is named as audio, or as a film for its soundtrack.
bool has_sound(const std::filesystem::path& file);

/// The reply to `songs`: the demo, and the songs under `folders` whose names hold every word of `filter`, in
/// any letter case. With `deep` it looks in subfolders too. It reads the disk, so it belongs on a worker.
std::string list_songs(std::span<const std::filesystem::path> folders, bool deep, std::string_view filter);

}  // namespace tactus
