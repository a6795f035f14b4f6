// What the daemon's benchmarks share.
#pragma once

#include <tactus/client.hpp>

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <map>
#include <thread>
#include <utility>

#include "tests/bench/record.hpp"
#include "tests/support/osc_peer.hpp"

namespace tactus::bench {

using namespace std::chrono_literals;
using namespace test;

inline double microseconds(Duration duration) { return static_cast<double>(duration.count()) / 1e3; }

/// Not-a-number if there are no values.
inline double quantile(std::vector<double> values, double share) {
  if (values.empty()) return std::numeric_limits<double>::quiet_NaN();
  std::ranges::sort(values);
  return values[std::llround(share * static_cast<double>(values.size() - 1))];
}

/// Records the sizes of errors or delays that are given in microseconds.
inline void record_spread(const std::string& name, std::vector<double> values) {
  const double bias = quantile(values, 0.5);
  for (double& value : values) value = std::abs(value);
  record(name, {{"count", values.size()},
                {"bias_us", bias},
                {"median_us", quantile(values, 0.5)},
                {"p99_us", quantile(values, 0.99)},
                {"max_us", quantile(values, 1)}});
}

/// Over all of its threads.
inline double cpu_seconds(const Process& process) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(process.id(), &clock) != 0 || clock_gettime(clock, &used) != 0)
    throw Error("the daemon has ended");
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

/// `VmRSS:` is now, and `VmHWM:` the peak.
inline double megabytes(const Process& process, const std::string& field) {
  std::ifstream status("/proc/" + std::to_string(process.id()) + "/status");
  for (std::string word; status >> word && word != field;) {
  }
  double kilobytes = 0;
  if (!(status >> kilobytes)) throw Error("the daemon has ended");
  return kilobytes * 1024 / 1e6;
}

inline Client locked_client(const std::string& server) {
  Client client = Client::connect({.server = server});
  for (const LocalTime end = now() + patience; client.sync().lock != Lock::locked;
       std::this_thread::sleep_for(5ms)) {
    if (now() > end) throw Error("no lock on " + server);
  }
  return client;
}

/// How late a tool gets each beat: the kernel's receive time against a client's due time.
class TickLateness {
 public:
  std::string target() const { return tool_.target(); }

  /// Call it at least every second.
  void collect(Client& client) {
    for (const Event& event : client.poll().events) {
      if (event.type == EventType::beat) due_[event.index] = event.due;
    }
    while (const auto heard = tool_.receive(0s)) {
      if (heard->address == "/tactus/beat") heard_[heard->whole(0)] = heard->time;
    }
  }

  /// By each beat's index.
  const std::map<std::int64_t, LocalTime>& due() const { return due_; }

  std::vector<double> in_microseconds(LocalTime from = {}) const {
    std::vector<double> lateness;
    for (const auto& [beat, due] : due_) {
      if (due >= from && heard_.contains(beat)) lateness.push_back(microseconds(heard_.at(beat) - due));
    }
    return lateness;
  }

 private:
  OscPeer tool_;
  std::map<std::int64_t, LocalTime> due_;
  std::map<std::int64_t, LocalTime> heard_;
};

}  // namespace tactus::bench
