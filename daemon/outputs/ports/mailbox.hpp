#pragma once

#include <tactus/time.hpp>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>

#include "proto/bytes.hpp"

namespace tactus {

struct TimedBytes {
  proto::Bytes bytes;
  LocalTime time;
};

/// Messages on their way to a port's thread. Thread-safe.
class Mailbox {
 public:
  static constexpr std::size_t room = 4096;

  /// False if it is closed or full.
  bool put(proto::ByteView message, LocalTime time = {}) {
    const std::scoped_lock lock(mutex_);
    if (!open_ || messages_.size() == room) return false;
    messages_.push_back({{message.begin(), message.end()}, time});
    changed_.notify_one();
    return true;
  }

  /// Waits for one at most `limit`, and not at all once the thread is to stop.
  std::optional<TimedBytes> take(const std::stop_token& stop, Duration limit) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, stop, limit, [&] { return !messages_.empty(); })) return std::nullopt;
    TimedBytes message = std::move(messages_.front());
    messages_.pop_front();
    return message;
  }

  /// A receiver that comes later has no use for what it missed.
  void set_open(bool open) {
    const std::scoped_lock lock(mutex_);
    open_ = open;
    messages_.clear();
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<TimedBytes> messages_;
  bool open_ = false;
};

}  // namespace tactus
