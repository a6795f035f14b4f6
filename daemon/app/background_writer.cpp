#include "daemon/app/background_writer.hpp"

#include <thread>
#include <utility>

namespace tactus {

BackgroundWriter::BackgroundWriter(platform::Channel channel) {
  std::thread([queue = queue_, channel] {
    std::unique_lock lock(queue->mutex);
    for (bool told = channel == platform::Channel::error; !queue->closed;) {
      queue->changed.wait(lock, [&] { return queue->closing || !queue->text.empty(); });
      const std::string text = std::exchange(queue->text, {});
      lock.unlock();
      if (!platform::write_text(channel, text) && platform::output_failure() && !std::exchange(told, true)) {
        platform::write_text(platform::Channel::error,
                             "tactus: " + describe_output_failure() + "; the show goes on\n");
      }
      lock.lock();
      queue->closed = queue->closing && queue->text.empty();
    }
    queue->changed.notify_all();
  }).detach();
}

BackgroundWriter::~BackgroundWriter() {
  std::unique_lock lock(queue_->mutex);
  queue_->closing = true;
  queue_->changed.notify_all();
  queue_->changed.wait_for(lock, std::chrono::milliseconds{200}, [&] { return queue_->closed; });
}

bool BackgroundWriter::write(std::string_view text) {
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->text.size() + text.size() > room) return false;
  queue_->text += text;
  queue_->changed.notify_all();
  return true;
}

}  // namespace tactus
