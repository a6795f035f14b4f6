#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tactus {

/// Threads for one kind of slow work, so that no other kind waits behind it. Each is started when it is first
/// needed. With one, tasks run in order. `run` belongs to one thread, and never waits for a task.
class Workers {
 public:
  explicit Workers(std::size_t most_threads = 1) : most_threads_(most_threads) {}

  /// The task is also destroyed on a worker. It must not throw.
  void run(std::function<void()> task);

 private:
  void work(const std::stop_token& stop);

  std::size_t most_threads_;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<std::function<void()>> tasks_;
  std::size_t unfinished_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace tactus
