#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "daemon/songs/load_song.hpp"

namespace tactus {

/// The loading thread. It also watches the playing chart's file, and loads it again when it is saved.
class SongLoader {
 public:
  /// Called on the loading thread.
  struct Results {
    std::function<void(std::uint64_t id, std::variant<LoadedSong, std::string> song_or_cause)> loaded;
    std::function<void(LoadedSong)> reloaded;
    std::function<void(std::string)> say;
  };

  /// `playing` is what `request` gave, and may be empty.
  SongLoader(MediaFolders folders, SongRequest request, SongFiles playing, Results results);

  /// The reply to `songs`. Only for a task.
  std::string list(std::string_view filter, bool remote) const;

  /// These three are thread-safe.
  void load(std::uint64_t id, SongRequest request);
  /// Runs other work on files.
  void run_task(std::function<void()> task);
  void discard(std::shared_ptr<const void> garbage);

 private:
  void run(const std::stop_token& stop);
  void note_folder();
  void reload_if_saved(const LoadHooks& hooks);

  // The loading thread's.
  MediaFolders folders_;
  SongRequest request_;
  SongFiles playing_;
  std::filesystem::path beside_;  ///< The folder of the last file that was played.
  Results results_;
  std::optional<FileVersion> loaded_version_;
  std::optional<FileVersion> seen_version_;

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<std::pair<std::uint64_t, SongRequest>> requests_;
  std::vector<std::function<void()>> tasks_;
  std::jthread thread_;
};

}  // namespace tactus
