#pragma once

#include <tactus/time.hpp>

#include <algorithm>
#include <vector>

namespace tactus {

/// How late the latest ticks were.
class Lateness {
 public:
  void add(Duration late) {
    constexpr std::size_t kept = 1024;
    ring_.resize(std::min(++ticks_, kept));
    ring_[(ticks_ - 1) % kept] = late;
  }

  /// What this share of them stayed within.
  Duration of_share(double share) const {
    if (ring_.empty()) return {};
    std::vector<Duration> sorted = ring_;
    const auto rank = sorted.begin() + std::llround(share * static_cast<double>(sorted.size() - 1));
    std::ranges::nth_element(sorted, rank);
    return *rank;
  }

 private:
  std::vector<Duration> ring_;
  std::size_t ticks_ = 0;
};

}  // namespace tactus
