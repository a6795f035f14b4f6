#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>

#include "daemon/platform/process.hpp"

namespace tactus {

/// Standard output or error, written by a thread of its own, so that a reader who stops delays nobody.
/// Thread-safe.
class Console {
 public:
  static constexpr std::size_t room = std::size_t{256} << 10;

  explicit Console(platform::Channel channel);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  /// Waits a moment for what is unwritten, and no longer.
  ~Console();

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
