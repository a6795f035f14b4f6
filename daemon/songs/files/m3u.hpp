#pragma once

#include <string_view>
#include <vector>

#include "lib/verbs/song_request.hpp"

namespace tactus {

inline constexpr std::size_t most_listed_songs = 500;

/// The songs of a playlist, with their files as it spells them. `#EXTINF` gives the next one its title, and
/// `#TACTUS:NAME=VALUE` any option of `load`. Throws `Error`, naming the line.
std::vector<SongRequest> read_m3u(std::string_view text);

}  // namespace tactus
