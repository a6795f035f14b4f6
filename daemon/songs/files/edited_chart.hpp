// The charts that the editor saves. Each has the name of its song, holds all that the song's charts held, and
// lists those under `replaces`. So the song plays as it was edited, however it is loaded.
#pragma once

#include <array>

#include "daemon/songs/files/file_access.hpp"

namespace tactus {

/// What an edited chart of that audio, chart or folder may be called. The second is for when the first is
/// taken.
std::array<std::filesystem::path, 2> edited_names(const std::filesystem::path& song,
                                                  const std::string& difficulty);

/// The names of the files that a chart takes the place of; nothing unless the editor saved it.
std::optional<std::vector<std::string>> replaced_by(const std::filesystem::path& chart,
                                                    const FileAccess& access);

/// A chart's text, as the editor's.
std::string marked_as_edited(std::string text, const std::vector<std::string>& replaced);

/// Puts a song's edited chart in the place of those that it replaces. Unless `charts` were only found beside
/// the song, that must be all of them.
void take_edited_chart(std::vector<std::filesystem::path>& charts, const std::filesystem::path& song,
                       const std::string& difficulty, bool were_found, const FileAccess& access,
                       std::vector<std::string>& warnings);

}  // namespace tactus
