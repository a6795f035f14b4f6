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

}  // namespace tactus
