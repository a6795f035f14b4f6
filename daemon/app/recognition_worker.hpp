#pragma once

#include <condition_variable>
#include <thread>

#include "daemon/app/post.hpp"
#include "daemon/engine/engine.hpp"
#include "daemon/library/library.hpp"

namespace tactus {

/// Two threads: one keeps the library up to date, and one recognises its songs in the input. Neither holds up
/// the beat tracker. Belongs to the engine's thread, but for `feed`.
class RecognitionWorker {
 public:
  /// The engine must outlive this. Throws `Error`.
  RecognitionWorker(const std::vector<std::filesystem::path>& places, Engine& engine, Post post);

  /// What is fed from now on is at this rate, and starts at position 0 of the source that needs it `since`
  /// then.
  void start(int rate, StreamTime since);
  /// Thread-safe.
  void feed(std::span<const float> samples);
  void reject(std::span<const SongId> songs);

 private:
  /// What the recognising thread has yet to take.
  struct Inbox {
    std::optional<std::pair<int, StreamTime>> start;
    std::vector<float> samples;
    std::int64_t lost = 0;  ///< Samples before those, for which there was no room.
    std::vector<LibraryEntry> entries;
    std::optional<std::vector<SongId>> rejected;
  };

  Library::Hooks hooks();
  void tell(LibraryProgress progress);
  void keep_library(const std::stop_token& stop);
  void recognise(const std::stop_token& stop);

  Engine& engine_;
  const Post post_;
  std::vector<SongId> rejected_;
  std::optional<LibraryProgress> told_;
  std::size_t batch_ = 0;  ///< The most that have waited since none did.

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  Inbox inbox_;

  Library library_;
  std::jthread recogniser_;
  std::jthread librarian_;
};

}  // namespace tactus
