#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "daemon/analysis/analysis.hpp"
#include "daemon/media/audio_file.hpp"
#include "daemon/songs/files/file_access.hpp"

namespace tactus {

/// Where a song's audio is: in a file, or in its chart's archive. What it is made from must outlive it.
class SongAudio {
 public:
  SongAudio(const FileAccess& access, std::filesystem::path file) : access_(access), file_(std::move(file)) {}
  /// What the chart in `file` calls `name`, if that is there and `access` allows it.
  static std::optional<SongAudio> find(const FileAccess& access, const std::filesystem::path& file,
                                       const importing::ChartFile& chart, const std::string& name);

  /// For audio in an archive, this is only what to call it.
  std::filesystem::path name() const;
  /// Tells it from the audio of an earlier load. An archive that is saved again may hold other audio under
  /// the same name.
  std::string key() const;

  /// These throw `Error`, naming the file.
  HeldAudio hold() const;
  /// Nothing if no beat is heard.
  std::optional<Analysis> analyze(std::optional<Meter> meter, const Progress& progress) const;

 private:
  platform::SharedFile open() const;

  const FileAccess& access_;
  std::filesystem::path file_;
  const importing::Archive* archive_ = nullptr;
  const importing::Archive::Entry* entry_ = nullptr;
};

}  // namespace tactus
