#pragma once

#include <tactus/time.hpp>

#include <array>
#include <functional>
#include <thread>

namespace tactus::bench {

/// Two network namespaces of its own, joined by a cable that delays and loses packets. Nothing leaves them.
/// It needs the right to make namespaces. Throws `Error`.
class TwoHosts {
 public:
  /// Each way. A delay is spread evenly over `jitter` either side, so packets overtake each other.
  struct Cable {
    Duration delay{};
    Duration jitter{};
    double loss = 0;
  };
  static constexpr std::array<const char*, 2> addresses{"192.0.2.1", "192.0.2.2"};

  TwoHosts(Cable cable, unsigned seed);
  TwoHosts(const TwoHosts&) = delete;
  TwoHosts& operator=(const TwoHosts&) = delete;
  ~TwoHosts();

  /// Runs `task` on that host. Sockets, threads and processes that it makes stay there.
  void on(std::size_t host, const std::function<void()>& task) const;

 private:
  void relay(const std::stop_token& stop, Cable cable, unsigned seed) const;

  std::array<int, 2> namespaces_{-1, -1};
  std::array<int, 2> taps_{-1, -1};
  std::jthread thread_;
};

}  // namespace tactus::bench
