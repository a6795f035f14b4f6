// The songs that can be recognised: their files, their prints, and how each is loaded.
#pragma once

#include <mutex>
#include <stop_token>

#include "daemon/library/listing.hpp"
#include "daemon/library/print_cache.hpp"
#include "daemon/library/rekordbox.hpp"
#include "daemon/platform/folders.hpp"
#include "daemon/recognition/recogniser.hpp"
#include "lib/verbs/song_request.hpp"

namespace tactus {

class Library {
 public:
  /// What is longer is a mix, which would be taken for each song in it.
  static constexpr std::chrono::minutes longest_song{30};

  /// All are called by `scan`.
  struct Hooks {
    std::function<void(LibraryEntry)> update;
    std::function<void(std::string)> warn;
    std::function<void(LibraryProgress)> progress;
  };

  /// Each place is a folder of songs, or an export of rekordbox's. Throws `Error` if none is a folder.
  Library(const std::vector<std::filesystem::path>& places, Hooks hooks,
          const std::filesystem::path& cache = platform::user_cache_folder());

  /// Takes up what has changed since the last call. The songs that are in the cache come first. For one
  /// thread.
  void scan(const std::stop_token& stop = {});

  // Thread-safe. Both are empty for a song that has gone.
  recognition::PackedRows rows_of(SongId song);
  std::shared_ptr<const SongRequest> request_of(SongId song);

 private:
  struct Shelved {
    std::filesystem::path file;
    platform::DiskVersion version;
    std::shared_ptr<const SongRequest> request;
    recognition::PackedRows rows;  ///< Only if the cache would not take them.
  };
  struct Seen {
    LibraryListing::SongFile found;
    int number = 0;            ///< In the order of the paths, from 1.
    std::optional<SongId> id;  ///< Nothing if it cannot be read, or has yet to be.
    bool is_checked = false;   ///< It has been loaded, with its charts as they are.
  };

  /// True if there were any.
  bool forget_changed(const LibraryListing& listing);
  /// Gives the songs that the cache does not have.
  std::vector<std::filesystem::path> take_up(const LibraryListing& listing, const std::stop_token& stop);
  void read_exports(const LibraryListing& listing);
  void forget(const std::filesystem::path& file);
  void shelve(const std::filesystem::path& file, Seen& seen, recognition::Marks marks,
              recognition::PackedRows rows);
  void index(const std::filesystem::path& file, Seen& seen, const std::stop_token& stop);
  void check(const std::filesystem::path& file, Seen& seen, const std::stop_token& stop);
  SongRequest request_for(const std::filesystem::path& file, const Seen& seen) const;
  void renew_requests();
  std::size_t ready();
  void warn_once(const std::string& text);

  std::vector<std::filesystem::path> places_;
  Hooks hooks_;
  PrintCache cache_;

  // The scanning thread's.
  std::map<std::filesystem::path, Seen> seen_;
  std::map<std::filesystem::path, platform::DiskVersion> exports_;
  Rekordbox rekordbox_;
  std::set<std::string> warned_;
  SongId next_id_ = 0;
  bool has_tidied_ = false;
  bool has_failed_to_keep_ = false;

  std::mutex mutex_;
  std::map<SongId, Shelved> shelved_;
  std::vector<std::filesystem::path> spoilt_;  ///< Whose rows have gone from the cache.
};

}  // namespace tactus
