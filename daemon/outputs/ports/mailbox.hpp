#pragma once

#include <tactus/time.hpp>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>

#include "proto/bytes.hpp"

namespace tactus {

/// Messages on their way from the engine to a port's thread. Thread-safe.
class Mailbox {
 public:
  static constexpr std::size_t room = 1024;

  /// False if it is closed or full.
  bool put(proto::ByteView message) {
    const std::scoped_lock lock(mutex_);
    if (!open_ || messages_.size() == room) return false;
    messages_.emplace_back(message.begin(), message.end());
    changed_.notify_one();
    return true;
  }

  /// Waits for one at most `limit`, and not at all once the thread is to stop.
  std::optional<proto::Bytes> take(const std::stop_token& stop, Duration limit) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, stop, limit, [&] { return !messages_.empty(); })) return std::nullopt;
    proto::Bytes message = std::move(messages_.front());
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
  std::deque<proto::Bytes> messages_;
  bool open_ = false;
};

}  // namespace tactus
