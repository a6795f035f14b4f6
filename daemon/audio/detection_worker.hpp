#pragma once

#include <mutex>
#include <thread>

#include "daemon/audio/stream.hpp"
#include "daemon/detection/detector.hpp"
#include "daemon/media/resampler.hpp"
#include "daemon/media/sample_source.hpp"

namespace tactus {

/// The detection thread. It feeds the detector so that its positions keep the stream's time: input that was
/// lost, in a full ring or while the device was gone, is made up with silence.
class DetectionWorker {
 public:
  /// These are called on the detection thread.
  using Deliver = std::function<void(std::vector<Estimate>)>;
  /// Is given all that the detector is.
  using Tap = std::function<void(std::span<const float>)>;
  using Warn = std::function<void(std::string)>;

  /// Throws `Error` for an unknown tracker.
  DetectionWorker(const ListenSettings& settings, int rate, Deliver deliver, Tap tap = {});

  /// Takes input from `stream`, whose frame 0 is at `origin`. Call it again when that changes. Thread-safe.
  void listen_to(std::shared_ptr<Stream> stream, Position origin);
  /// Feeds a file of the worker's rate in real time, as if it had started at `start`, and then silence.
  /// The file must outlive the worker.
  void listen_to(SampleSource& file, std::optional<int> channel, LocalTime start, Warn warn);

 private:
  void follow_stream(const std::stop_token& stop);
  void follow_file(const std::stop_token& stop, SampleSource& file, std::optional<int> channel,
                   LocalTime start, const Warn& warn);
  void feed_at(std::int64_t frame, std::span<const float> samples, const std::stop_token& stop);

  const int rate_;
  Deliver deliver_;
  Tap tap_;

  // The detection thread's.
  Detector detector_;
  std::int64_t fed_ = 0;

  std::mutex mutex_;
  std::shared_ptr<Stream> stream_;
  Position origin_;
  std::jthread thread_;
};

}  // namespace tactus
