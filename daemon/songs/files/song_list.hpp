// What there is to play in the media folders.
#pragma once

#include <tactus/time.hpp>

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "lib/platform/disk.hpp"

namespace tactus {

/// Whether it is named as audio, or as a film for its soundtrack.
bool has_sound(const std::filesystem::path& file);

/// Audio with the charts beside it, a chart with its audio, a folder of stems, or a set list.
struct ListedSong {
  std::string
      name;  ///< Its path within its media folder, which has that folder's name too if there are several.
  std::string file;   ///< For `load`.
  std::string title;  ///< Empty if it has none, or has not been read yet.
  std::string artist;
  bool has_charts_beside = false;
  bool is_set_list = false;
  bool is_only_cues = false;  ///< It is a song only to a daemon that follows another player.
};

struct SongListing {
  std::vector<ListedSong> songs;    ///< The demo, and then by name.
  std::size_t unread = 0;           ///< Files that there was no time to look into.
  std::vector<std::string> faulty;  ///< The names of those that are called songs, and are not.
};

/// It remembers what each file held. It reads the disk, so it belongs on one worker.
class SongIndex {
 public:
  /// With `deep` it looks in subfolders too. It looks into new files for about as long as `patience`.
  SongListing list(std::span<const std::filesystem::path> folders, bool deep, Duration patience);

  struct Contents {
    platform::DiskVersion version;
    enum class Kind : std::uint8_t { faulty, cues, song } kind = Kind::faulty;
    std::string title;
    std::string artist;
    std::string audio;  ///< That a chart names.
  };

 private:
  /// Null if it is new and the time is up.
  const Contents* contents_of(const std::filesystem::path& file, SongListing& listing);
  void list_folder(const std::filesystem::path& base, const std::vector<std::filesystem::path>& files,
                   bool is_top, SongListing& listing);

  std::map<std::filesystem::path, Contents> known_;
  Duration patience_{};
};

/// The reply to `songs`: those whose names and titles hold every word of `filter`, as far as they fit.
std::string report_songs(SongListing listing, std::string_view filter);

}  // namespace tactus
