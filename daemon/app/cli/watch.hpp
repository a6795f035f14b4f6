#pragma once

#include <tactus/client.hpp>

namespace tactus::cli {

struct WatchOptions {
  ConnectOptions connect;
  bool json = false;
  bool verbose = false;
  double fps = 1000;
  std::optional<Duration> duration;
};

/// Follows a daemon as a game would, and prints its events. Throws `Error` if none ever answered.
void watch(const WatchOptions& options);

}  // namespace tactus::cli
