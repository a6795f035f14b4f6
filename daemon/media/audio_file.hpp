#pragma once

#include <filesystem>

#include "daemon/media/sample_source.hpp"

namespace tactus {

/// Opens a WAV, FLAC, Ogg, Opus, MP3 or other file that libsndfile reads, to stream it from disk.
/// Throws `Error`, naming the file, if it is missing, damaged or empty.
std::unique_ptr<SampleSource> open_audio_file(const std::filesystem::path& path);

}  // namespace tactus
