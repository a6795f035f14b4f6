#pragma once

#include "daemon/app/config/settings.hpp"
#include "daemon/songs/files/load_song.hpp"

namespace tactus {

/// What a daemon starts with. Long work shows its progress on standard error. Throws `Error`.
LoadedSong first_song(Mode mode, const Settings& settings);

}  // namespace tactus
