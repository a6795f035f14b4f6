// From a request to a song: its chart, its audio and its tempo.
#pragma once

#include "daemon/actions/song_request.hpp"
#include "daemon/media/sound.hpp"
#include "daemon/songs/media_folders.hpp"

namespace tactus {

struct LoadHooks {
  /// Starts a long job on a file, and gives what is told its progress, from 0 to 1. That may throw, to give
  /// up.
  std::function<std::function<void(double)>(std::string_view job, const std::filesystem::path& file)>
      progress;
  std::function<void(std::string)> warn;
};

/// Enough of a file's record to see that it was saved again.
using FileVersion = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
std::optional<FileVersion> version_of(const std::filesystem::path& file);

struct SongFiles {
  LoadedSong loaded;
  std::filesystem::path chart;  ///< Empty if it has none.
  std::filesystem::path audio;  ///< Likewise.
  std::optional<FileVersion> chart_version;
};

/// Can take seconds. To load a song again, give it as `before`: it keeps its id and, so that it can play on,
/// the sound of the same audio file.
/// Throws `Error`, naming the file and the cause.
SongFiles load_song(const SongRequest& request, const MediaFolders& folders, const LoadHooks& hooks,
                    const SongFiles* before = nullptr);

}  // namespace tactus
