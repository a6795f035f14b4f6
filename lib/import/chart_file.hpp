// A chart's file, and what it takes from the files around it or, for an archive, in it.
#pragma once

#include <memory>

#include "lib/import/archive.hpp"
#include "lib/import/formats.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/platform/held_file.hpp"

namespace tactus::importing {

/// For reading on behalf of someone who may not open every file. As it stands, it allows all.
struct FileGuard {
  MediaFinder::MayOpen may_open;
  /// Opens a file, and checks that very file. Throws `Error`, with only the cause.
  std::function<platform::SharedFile(const std::filesystem::path&)> open = platform::share_file;
};

/// Not thread-safe. Everything here throws `Error`, naming the file and the cause.
class ChartFile {
 public:
  explicit ChartFile(std::filesystem::path path, FileGuard guard = {});

  std::vector<std::string> difficulties() const;
  /// Normalized, with its times on the gapless decode of its audio. `played` is audio that plays in place of
  /// the chart's own, if any. `song_tempo` is as in `ImportRequest`.
  Chart read(const ImportOptions& options, const std::filesystem::path& played = {},
             std::function<TempoMap(const std::string&)> song_tempo = {}) const;
  /// Null unless it is one. Then a chart's `audio`, if it has any, is the name of an entry.
  const Archive* archive() const { return archive_.get(); }

 private:
  Duration delay_of(Game game, const std::filesystem::path& audio) const;
  void fit_to_archive(Chart& chart, const std::filesystem::path& played) const;
  void fit_to_folder(Chart& chart, const std::filesystem::path& played) const;

  std::filesystem::path path_;
  std::string extension_;
  FileGuard guard_;
  std::string bytes_;
  std::unique_ptr<const Archive> archive_;
};

}  // namespace tactus::importing
