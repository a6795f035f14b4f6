#pragma once

#include "daemon/actions/routes.hpp"
#include "daemon/actions/song_jobs.hpp"

namespace tactus {

/// Makes a normalized chart ready to play and to send. `before` is the same song, if its chart was saved
/// again. It belongs on a worker. Throws `Error` if the chart is too large to send.
LoadedSong make_loaded_song(Chart chart, std::shared_ptr<const Sound> sound = {},
                            const LoadedSong* before = nullptr);

/// Gives the song its place in the show and its vamps, and keeps the request. Throws `Error` for a vamp that
/// is no section of it.
void stage(LoadedSong& loaded, const SongRequest& request);

/// With a warning if a stem of it would not be played.
LoadedSong with_route_warnings(LoadedSong loaded, const Routes& routes);

}  // namespace tactus
