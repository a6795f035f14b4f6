#pragma once

#include <filesystem>
#include <map>

#include "daemon/app/config/settings.hpp"
#include "daemon/app/post.hpp"
#include "daemon/app/workers.hpp"

namespace tactus {

/// Does the set list's work on files, and brings the engine the results. Belongs to the engine's thread.
class SongWorkers {
 public:
  /// `port` is the one that commands come to. The engine must outlive this.
  SongWorkers(Engine& engine, const Settings& settings, std::uint16_t port, Post post)
      : engine_(engine),
        media_folders_(settings.media_folders),
        keeps_channels_apart_(settings.song.keeps_channels_apart),
        port_(port),
        post_(std::move(post)) {}
  SongWorkers(const SongWorkers&) = delete;
  SongWorkers& operator=(const SongWorkers&) = delete;
  ~SongWorkers();

  void start(SongJob job);
  /// These make the replies to `songs` and `difficulties`. `done` is called on the engine's thread.
  using Done = std::function<void(const Reply&)>;
  void list(const std::string& filter, const Peer& asker, Done done);
  void list_difficulties(const std::string& file, const Peer& asker, Done done);

 private:
  void prepare(PrepareSong job);
  LoadResult load(const PrepareSong& job, const std::stop_token& stop) const;

  Engine& engine_;
  const std::vector<std::filesystem::path> media_folders_;
  const bool keeps_channels_apart_;
  const std::uint16_t port_;
  const Post post_;
  std::map<std::uint64_t, std::stop_source> running_;
  /// Parsing cannot be interrupted, so a job that was abandoned can keep its thread for some seconds.
  Workers loaders_{4};
  Workers watcher_;
  Workers lister_;
};

}  // namespace tactus
