#pragma once

#include <filesystem>

#include "daemon/media/sample_source.hpp"

namespace tactus {

/// Opens a WAV, FLAC, Ogg, Opus, MP3 or other file that libsndfile reads, to stream it from disk. Every
/// source reads this very file, whatever becomes of its name, and has the format that it has now. Throws
/// `Error`, naming the file, if it is missing, empty or no such audio.
SourceFactory hold_audio_file(const std::filesystem::path& path);

/// One such source.
std::unique_ptr<SampleSource> open_audio_file(const std::filesystem::path& path);

}  // namespace tactus
