#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "daemon/audio/mixer.hpp"
#include "daemon/media/sound.hpp"

namespace tactus {

/// The decode thread. It keeps each voice's ring full, and is the only one to wait for the disk.
class Decoder {
 public:
  /// `warn` is called on the decode thread.
  explicit Decoder(std::function<void(std::string)> warn);

  /// Feeds `voice` until it is retired. Thread-safe.
  void feed(std::shared_ptr<Voice> voice, VoicePlan plan, int rate, std::int64_t lead_in);

 private:
  struct Job;

  void run(const std::stop_token& stop);
  /// False if its ring is full.
  bool work_on(Job& job);

  std::function<void(std::string)> warn_;

  // The decode thread's: the reader of the last retired voice, which has learnt where to seek.
  std::shared_ptr<const Sound> spare_sound_;
  std::unique_ptr<SampleSource> spare_source_;

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::vector<std::shared_ptr<Job>> new_jobs_;
  std::jthread thread_;
};

}  // namespace tactus
