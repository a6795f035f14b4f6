// From a file to samples. `survey` finds what the file holds and where, `part_reader` decodes from any frame,
// `file_decoder` joins the parts, and this file keeps watch on the file and tells of faults.
#pragma once

#include <filesystem>
#include <string>

#include "daemon/media/sample_source.hpp"
#include "lib/platform/held_file.hpp"

namespace tactus {

struct HeldAudio {
  /// Every source reads this very file, whatever becomes of its name, and has the format that it has now.
  SourceFactory open;
  std::string title;  ///< From the tags, as one line of UTF-8. Empty if there is none.
  std::string artist;
};

/// Opens any audio or film that FFmpeg decodes, to stream it from disk. If it is found to be cut short or
/// damaged, a source's `take_fault` says so at once. Throws `Error`, naming the file and the cause. With
/// `held`, that is what is read, and `path` is only its name.
HeldAudio hold_audio_file(const std::filesystem::path& path, platform::SharedFile held = nullptr);

/// Its title and artist, and no way to open it. Throws `Error`, with only the cause, if it holds no audio.
HeldAudio read_tags(const std::filesystem::path& path);

/// One such source.
std::unique_ptr<SampleSource> open_audio_file(const std::filesystem::path& path);

/// Loads FFmpeg, as the first file otherwise would. Thread-safe. Throws `Error` if it is not installed.
void load_audio_decoders();

}  // namespace tactus
