// What the cue editor reads of a song, and what it saves.
#pragma once

#include "daemon/console/show_files.hpp"

namespace tactus::console {

inline constexpr std::size_t most_edited_cues = 100'000;

/// By which a page names the song that it is editing, also to a daemon that has been started again.
std::string key_of(const LoadedSong& song);

/// A song's grid and cues as its files have them now. `played` is its grid, if the operator has changed that.
Json open_chart(const LoadedSong& song, const TempoMap* played, const FileAccess& access,
                const WritablePlaces& places);

/// Gives the file's name and its new version. `access` is the song's own.
Json save_chart(const LoadedSong& song, const Json& request, const FileAccess& access,
                const WritablePlaces& places);

/// For each 2 ms of the audio from second `from` on, two bytes: the height of its peak, and that of its bass.
std::string waveform_of(const LoadedSong& song, double from, double seconds);

}  // namespace tactus::console
