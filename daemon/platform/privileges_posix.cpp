#include <pthread.h>
#include <unistd.h>

#include <thread>

#include "daemon/platform/privileges.hpp"

namespace tactus::platform {

bool may_take_realtime_priority() {
  bool granted = false;
  std::thread([&granted] {
    // What PortAudio asks for its callback.
    const sched_param lowest{.sched_priority = sched_get_priority_min(SCHED_FIFO)};
    granted = pthread_setschedparam(pthread_self(), SCHED_FIFO, &lowest) == 0;
  }).join();
  return granted;
}

bool may_create(const std::filesystem::path& file) {
  std::error_code fault;
  std::filesystem::path folder = std::filesystem::absolute(file, fault).parent_path();
  while (folder.has_relative_path() && !std::filesystem::exists(folder, fault)) folder = folder.parent_path();
  return std::filesystem::is_directory(folder, fault) && access(folder.c_str(), W_OK | X_OK) == 0;
}

}  // namespace tactus::platform
