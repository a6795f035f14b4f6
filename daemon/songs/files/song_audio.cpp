#include "daemon/songs/files/song_audio.hpp"

#include <fmt/core.h>

#include "daemon/analysis/cache.hpp"
#include "daemon/songs/files/unpacked_file.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/import/reading.hpp"
#include "lib/platform/path.hpp"

namespace tactus {

namespace fs = std::filesystem;

std::optional<SongAudio> SongAudio::find(const FileAccess& access, const fs::path& file,
                                         const importing::ChartFile& chart, const std::string& name) {
  if (const importing::Archive* archive = chart.archive()) {
    SongAudio audio(access, file);
    audio.archive_ = archive;
    audio.entry_ = archive->find("", name);
    return audio.entry_ ? std::optional{audio} : std::nullopt;
  }
  const auto may_open = [&](const fs::path& path) { return access.may_open(path); };
  const auto found = importing::MediaFinder(file.parent_path(), may_open).find(name);
  return found ? std::optional{SongAudio(access, *found)} : std::nullopt;
}

fs::path SongAudio::name() const {
  return entry_ ? platform::path_from_utf8(platform::utf8_of(file_) + ": " + entry_->name) : file_;
}

std::string SongAudio::key() const {
  return platform::utf8_of(name()) + (entry_ ? fmt::format(" {:08x}", entry_->checksum) : "");
}

platform::SharedFile SongAudio::open() const {
  return importing::naming_file(
      file_, [&] { return entry_ ? unpack_file(*archive_, *entry_) : access_.open(file_); });
}

HeldAudio SongAudio::hold() const { return hold_audio_file(name(), open()); }

std::optional<Analysis> SongAudio::analyze(std::optional<Meter> meter, const Progress& progress) const {
  return analyze_cached(name(), open(), meter, progress, entry_ ? fs::path() : analysis_cache_folder());
}

}  // namespace tactus
