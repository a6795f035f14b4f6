#pragma once

#include <atomic>
#include <optional>
#include <thread>
#include <vector>

#include "tests/support/sound_server.hpp"

namespace tactus::test {

/// Records what a `PulseServer`'s null sink plays, in mono, and knows when.
class PulseMonitor {
 public:
  /// Returns once it is recording.
  explicit PulseMonitor(const PulseServer& server);
  PulseMonitor(const PulseMonitor&) = delete;
  PulseMonitor& operator=(const PulseMonitor&) = delete;
  ~PulseMonitor() { stop(); }

  /// Call this before any below.
  void stop();

  const std::vector<float>& recording() const { return recording_; }
  /// The lower envelope of the times at which the samples around that frame came.
  LocalTime time_of(double frame) const;

 private:
  struct Read {
    double end = 0;    ///< In frames.
    LocalTime origin;  ///< When frame 0 was, by this read.
  };

  void read_all(int pipe);

  Scratch folder_;
  std::vector<float> recording_;  ///< The reader's until it has ended, as are the reads.
  std::vector<Read> reads_;
  std::atomic<bool> started_ = false;
  std::jthread reader_;
  std::optional<Process> program_;  ///< After the reader, which ends when this does.
};

}  // namespace tactus::test
