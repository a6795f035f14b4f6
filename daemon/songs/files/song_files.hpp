// The files that a song has without naming them: a folder's stems, and the charts beside its audio.
#pragma once

#include "daemon/songs/files/file_access.hpp"

namespace tactus {

/// The request with a file and a name for each stem, and with audio if it has stems. Throws `Error`.
SongRequest with_stems(SongRequest request, const FileAccess& access);

/// Those with the name of an audio file or a folder, the one that may have a tempo first. A folder's may be
/// inside.
std::vector<std::filesystem::path> charts_beside(const std::filesystem::path& song, const FileAccess& access);

}  // namespace tactus
