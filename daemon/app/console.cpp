#include "daemon/app/console.hpp"

#include <thread>
#include <utility>

namespace tactus {

Console::Console(platform::Channel channel) {
  std::thread([queue = queue_, channel] {
    std::unique_lock lock(queue->mutex);
    while (!queue->closed) {
      queue->changed.wait(lock, [&] { return queue->closing || !queue->text.empty(); });
      const std::string text = std::exchange(queue->text, {});
      lock.unlock();
      platform::write_text(channel, text);
      lock.lock();
      queue->closed = queue->closing && queue->text.empty();
    }
    queue->changed.notify_all();
  }).detach();
}

Console::~Console() {
  std::unique_lock lock(queue_->mutex);
  queue_->closing = true;
  queue_->changed.notify_all();
  queue_->changed.wait_for(lock, std::chrono::milliseconds{200}, [&] { return queue_->closed; });
}

bool Console::write(std::string_view text) {
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->text.size() + text.size() > room) return false;
  queue_->text += text;
  queue_->changed.notify_all();
  return true;
}

}  // namespace tactus
