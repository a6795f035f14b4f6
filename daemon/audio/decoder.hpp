#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "daemon/audio/song_reader.hpp"
#include "daemon/audio/voice.hpp"

namespace tactus {

/// The decode thread. It keeps each voice's ring full, and is the only one to wait for the disk.
class Decoder {
 public:
  /// `warn` is called on the decode thread.
  explicit Decoder(std::function<void(std::string)> warn);

  /// Feeds `voice` until it is retired. Thread-safe.
  void feed(std::shared_ptr<Voice> voice, VoicePlan plan, int rate, std::int64_t lead_in);

  /// Opens a sound's files when it has time, so that a voice of it starts at once. Thread-safe.
  void expect(std::shared_ptr<const Sound> sound);

 private:
  struct Job;
  struct Spare {
    std::shared_ptr<const Sound> sound;
    Sources sources;
  };

  void run(const std::stop_token& stop);
  /// False if its ring is full.
  bool work_on(Job& job);
  void keep(Spare spare);
  /// Spare ones, if there are any. Throws `Error`.
  Sources take_sources(const std::shared_ptr<const Sound>& sound);
  void open_ahead(const std::shared_ptr<const Sound>& sound);

  std::function<void(std::string)> warn_;

  /// The decode thread's: the readers of what is expected, and of retired voices, which have learnt where to
  /// seek.
  std::deque<Spare> spares_;

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::vector<std::shared_ptr<Job>> new_jobs_;
  std::vector<std::shared_ptr<const Sound>> expected_;
  std::jthread thread_;
};

}  // namespace tactus
