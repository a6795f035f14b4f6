// From a request to a song: its chart, its audio and its tempo.
#pragma once

#include <functional>

#include "daemon/media/sound.hpp"
#include "daemon/songs/files/file_access.hpp"

namespace tactus {

/// Starts a long step on a file, and gives what is told its progress, from 0 to 1. That may throw, to give
/// up.
using StartStep =
    std::function<std::function<void(double)>(std::string_view step, const std::filesystem::path& file)>;

std::optional<FileVersion> version_of(const std::string& file);

/// Can take seconds. To load a song again, give it as `before`: its cues keep their keys and, so that it can
/// play on, it keeps the sound of the same audio file. Throws `Error`, naming the file and the cause.
LoadedSong load_song(const SongRequest& request, const FileAccess& access, const StartStep& start_step = {},
                     const LoadedSong* before = nullptr);

struct ChartAndAudio {
  Chart chart;             ///< With the audio's length and, naming their files, all the warnings.
  bool has_audio = false;  ///< False also if what it names is missing.
};

/// The chart that `load_song` would play, without listening for its tempo or mixing its keysounds, unless it
/// must. Its audio may be missing. Throws as `load_song` does.
ChartAndAudio describe_song(const SongRequest& request, const FileAccess& access,
                            const StartStep& start_step = {});

/// The names that a request's `difficulty` can take for a file. Throws as `load_song` does.
std::vector<std::string> difficulties_of(const std::string& file, const FileAccess& access);

}  // namespace tactus
