#pragma once

#include "daemon/app/song_workers.hpp"
#include "daemon/app/sound_system.hpp"
#include "daemon/server/server.hpp"
#include "daemon/web/site.hpp"

namespace tactus {

/// Answers what the console posts, and obeys `save` and `reload`. Each is plain code on a worker, which steps
/// over to the engine's thread for what belongs to that. Its methods belong to the engine's thread.
class ConsoleRequests {
 public:
  /// The engine's thread's. They must outlive this.
  struct Parts {
    const Settings& settings;
    Engine& engine;
    Server& server;
    SoundSystem& sound;
    SongWorkers& songs;
    std::function<Reply(const Settings&)> reconfigure;
  };

  /// `show_files` are those that the daemon was started with, and `port` the one that commands come to.
  ConsoleRequests(Parts parts, ReadSettings read, std::vector<std::filesystem::path> show_files,
                  std::uint16_t port, Post post);
  ConsoleRequests(const ConsoleRequests&) = delete;
  ConsoleRequests& operator=(const ConsoleRequests&) = delete;
  ~ConsoleRequests();

  /// `answer` is called once, on any thread.
  void take(const Peer& asker, std::string digest, std::string body, web::Answer answer);
  /// `done` is called on the engine's thread.
  void save_trims(SongWorkers::Done done);
  void reload(SongWorkers::Done done);

 private:
  class Handlers;
  std::unique_ptr<Handlers> handlers_;
};

}  // namespace tactus
