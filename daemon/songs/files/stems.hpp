#pragma once

#include <functional>

#include "daemon/media/sound.hpp"
#include "lib/verbs/song_request.hpp"

namespace tactus {

/// Gives a song's own sound the stems that its request asks for, or that its channels make. `open` gives the
/// sound of another file, and null for the song's own. Throws `Error`.
void add_stems(Sound& sound, const SongRequest& request,
               const std::function<std::shared_ptr<const Sound>(const std::string&)>& open);

}  // namespace tactus
