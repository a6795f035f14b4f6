#pragma once

#include <filesystem>
#include <map>

#include "daemon/app/config/settings.hpp"
#include "daemon/app/post.hpp"
#include "daemon/app/workers.hpp"
#include "daemon/songs/files/song_list.hpp"

namespace tactus {

/// Does the set list's work on files, and brings the engine the results. Belongs to the engine's thread.
class SongWorkers {
 public:
  /// `port` is the one that commands come to. The engine must outlive this.
  SongWorkers(Engine& engine, const Settings& settings, std::uint16_t port, Post post)
      : engine_(engine),
        settings_(std::make_shared<const Settings>(settings)),
        port_(port),
        post_(std::move(post)) {}
  SongWorkers(const SongWorkers&) = delete;
  SongWorkers& operator=(const SongWorkers&) = delete;
  ~SongWorkers();

  /// For the jobs from now on.
  void reconfigure(const Settings& settings) { settings_ = std::make_shared<const Settings>(settings); }
  void start(SongJob job);
  /// What that sender may choose from. `done` is called on a worker.
  void list(const Peer& asker, Duration patience, std::function<void(SongListing)> done);
  /// These make the replies to `songs` and `difficulties`. `done` is called on the engine's thread.
  using Done = std::function<void(const Reply&)>;
  void list(const std::string& filter, const Peer& asker, Done done);
  void list_difficulties(const std::string& file, const Peer& asker, Done done);

 private:
  void prepare(PrepareSong job);
  LoadResult load(const PrepareSong& job, const Settings& settings, const std::stop_token& stop) const;

  Engine& engine_;
  std::shared_ptr<const Settings> settings_;
  const std::uint16_t port_;
  const Post post_;
  std::map<std::uint64_t, std::stop_source> running_;
  SongIndex index_;  ///< The lister's.
  /// Parsing cannot be interrupted, so a job that was abandoned can keep its thread for some seconds.
  Workers loaders_{4};
  Workers watcher_;
  Workers lister_;
};

}  // namespace tactus
