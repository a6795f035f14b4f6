#include "tests/support/pulse_monitor.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace tactus::test {

PulseMonitor::PulseMonitor(const PulseServer& server) {
  const std::string pipe = folder_.path("monitor");
  if (mkfifo(pipe.c_str(), 0600) != 0) throw std::runtime_error("cannot make " + pipe);
  program_.emplace(
      Words{
          "sh", "-c",
          R"(exec parec -d null.monitor --format=float32le --rate=48000 --channels=1 --latency-msec=5 >"$0")",
          pipe},
      server.environment());
  reader_ = std::jthread(&PulseMonitor::read_all, this, open(pipe.c_str(), O_RDONLY | O_CLOEXEC));
  if (!eventually([&] { return started_.load(); }))
    throw std::runtime_error("parec records nothing: " + program_->errors());
}

void PulseMonitor::read_all(int pipe) {
  std::array<float, 16384> samples{};
  for (ssize_t bytes = 0; (bytes = read(pipe, samples.data(), sizeof samples)) > 0; started_ = true) {
    const LocalTime time = now();
    recording_.insert(recording_.end(), samples.begin(), samples.begin() + bytes / 4);
    const auto end = static_cast<double>(recording_.size());
    reads_.push_back({end, time - from_seconds(end / server_rate)});
  }
  close(pipe);
}

void PulseMonitor::stop() {
  program_.reset();
  if (reader_.joinable()) reader_.join();
}

LocalTime PulseMonitor::time_of(double frame) const {
  LocalTime origin = LocalTime::max();
  for (const Read& read : reads_) {
    if (std::abs(read.end - frame) < 2 * server_rate) origin = std::min(origin, read.origin);
  }
  return origin + from_seconds(frame / server_rate);
}

}  // namespace tactus::test
