#pragma once

#include "daemon/app/config/settings.hpp"
#include "daemon/songs/files/load_song.hpp"

namespace tactus {

/// What a daemon starts with: a song, which may be empty, or a set list.
struct FirstSongs {
  LoadedSong song;
  LoadedSet set;
};

/// Shows its progress on the terminal. Throws `Error`.
FirstSongs first_songs(Mode mode, const Settings& settings);

/// The show's own files: its set list, its songs and their charts, and a configuration that was named.
std::vector<std::filesystem::path> files_of(const FirstSongs& first, const Settings& settings);

}  // namespace tactus
