#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>

#include "daemon/platform/process.hpp"

namespace tactus {

inline std::string describe_output_failure() {
  return "cannot write to standard output: " + platform::output_failure().message();
}

/// Standard output or error, written by a thread of its own, so that a reader who stops delays nobody.
/// The first failure to write standard output is told on standard error. Thread-safe.
class BackgroundWriter {
 public:
  static constexpr std::size_t room = std::size_t{256} << 10;

  explicit BackgroundWriter(platform::Channel channel);
  BackgroundWriter(const BackgroundWriter&) = delete;
  BackgroundWriter& operator=(const BackgroundWriter&) = delete;
  /// Waits a moment for what is unwritten, and no longer.
  ~BackgroundWriter();

  /// False if the text was dropped, because `room` is full.
  bool write(std::string_view text);

 private:
  /// The thread shares this, because it may be stuck for good.
  struct Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::string text;
    bool closing = false;
    bool closed = false;
  };

  std::shared_ptr<Queue> queue_ = std::make_shared<Queue>();
};

}  // namespace tactus
