// From a playlist, or a list in the configuration, to a set list's songs.
#pragma once

#include "daemon/songs/files/load_song.hpp"

namespace tactus {

bool is_playlist(std::string_view file);

/// Loads every song. Each takes from `usual` what it does not state. Throws `Error`, naming each that is at
/// fault.
LoadedSet load_set(std::vector<SongRequest> songs, const SongRequest& usual, const FileAccess& access,
                   const StartStep& start_step = {});

/// The same, for the M3U file that `request` names.
LoadedSet load_playlist(const SongRequest& request, const FileAccess& access,
                        const StartStep& start_step = {});

}  // namespace tactus
