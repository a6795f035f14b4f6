#include "daemon/app/workers.hpp"

namespace tactus {

void Workers::run(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  const bool all_busy = ++unfinished_ > threads_.size();
  lock.unlock();
  arrived_.notify_one();
  if (all_busy && threads_.size() < most_threads_)
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Workers::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  // What was asked for before the end is still done: it may be a save.
  while (arrived_.wait(lock, stop, [&] { return !tasks_.empty(); })) {
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
    task = nullptr;
    lock.lock();
    --unfinished_;
  }
}

}  // namespace tactus
